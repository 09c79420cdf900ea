// Two ramps and a chequerboard. Contrast is halved, so that 8-bit sampling weights are accurate
// enough.
uniform int side, square;

vec4 shade(ivec2 pixel)
{
    vec3 pattern = vec3(vec2(pixel) / float(side), (pixel.x / square + pixel.y / square) & 1);
    return vec4(0.25 + 0.5 * pattern, 1.0);
}
