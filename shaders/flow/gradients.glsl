// The gradient of a level's luma, by central differences.
// Output: the luma (x), and its derivatives across (y) and down (z).
#include "common/fetch.glsl"
#include "common/sampling.glsl"

uniform sampler2D grey;

vec4 shade(ivec2 pixel)
{
    vec2 texel = TEXEL_SIZE(grey);
    vec2 before = vec2(FETCH(grey, pixel + LEFT, texel).r, FETCH(grey, pixel + UP, texel).r);
    vec2 after = vec2(FETCH(grey, pixel + RIGHT, texel).r, FETCH(grey, pixel + DOWN, texel).r);
    return vec4(FETCH(grey, pixel, texel).r, 0.5 * (after - before), 0.0);
}
