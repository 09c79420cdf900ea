// Halves a source with the kernel 1 3 3 1, and keeps its total: a seam is a large positive and
// negative pair, which must still cancel where a side is odd.
#include "flow/sampling.glsl"

uniform sampler2D fine;

vec4 shade(ivec2 pixel)
{
    ivec2 size = textureSize(fine, 0);
    ivec2 end = size + 1 - (size & 1);
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < 16; tap++) {
        ivec2 index = ivec2(tap & 3, tap >> 2), from = 2 * pixel + index - 1;
        vec2 weight = (4.0 - abs(2.0 * vec2(index) - 3.0)) * vec2(lessThan(from, end));
        sum += weight.x * weight.y * fetch_clamped(fine, from);
    }
    return sum / 64.0;
}
