// The step from one tap to the next on a spiral that goes from `nearest` to `farthest`. It turns by the
// golden angle, so that no two taps lie the same way.
mat2 spiral_step(float nearest, float farthest, int taps)
{
    const float GOLDEN_ANGLE = 2.39996;
    return pow(farthest / nearest, 1.0 / float(taps)) *
           mat2(cos(GOLDEN_ANGLE), sin(GOLDEN_ANGLE), -sin(GOLDEN_ANGLE), cos(GOLDEN_ANGLE));
}
