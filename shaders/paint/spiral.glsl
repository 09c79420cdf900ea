// The step from one tap to the next on a logarithmic spiral from `nearest` to `farthest`. It
// rotates by the golden angle, so that no two taps lie in the same direction.
mat2 spiral_step(float nearest, float farthest, int taps)
{
    const float GOLDEN_ANGLE = 2.39996; // radians
    return pow(farthest / nearest, 1.0 / float(taps)) *
           mat2(cos(GOLDEN_ANGLE), sin(GOLDEN_ANGLE), -sin(GOLDEN_ANGLE), cos(GOLDEN_ANGLE));
}
