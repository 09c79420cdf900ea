// One Jacobi sweep, with Chebyshev's acceleration, over the system from linearise.glsl.
// flow: xy is the latest estimate, and zw the one before it.
#include "common/fetch.glsl"
#include "common/sampling.glsl"

uniform sampler2D flow, matrix, links;
uniform float momentum;

vec4 shade(ivec2 pixel)
{
    vec2 texel = TEXEL_SIZE(flow);
    vec4 m = FETCH(matrix, pixel, texel), rest = FETCH(links, pixel, texel);
    vec2 mean = m.w * FETCH(flow, pixel + LEFT, texel).xy +
                rest.z * FETCH(flow, pixel + RIGHT, texel).xy +
                rest.w * FETCH(flow, pixel + UP, texel).xy +
                (1.0 - m.w - rest.z - rest.w) * FETCH(flow, pixel + DOWN, texel).xy;
    vec4 own = FETCH(flow, pixel, texel);
    return vec4(mix(own.zw, mat2(m.xy, m.yz) * mean + rest.xy, momentum), own.xy);
}
