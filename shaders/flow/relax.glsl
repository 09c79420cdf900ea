// One Jacobi sweep, with Chebyshev's acceleration, over the system from linearise.glsl.
// flow: xy is the latest estimate, and zw the one before it.
#include "flow/sampling.glsl"

uniform sampler2D flow, matrix, links;
uniform float momentum;

vec4 shade(ivec2 pixel)
{
    vec4 m = texelFetch(matrix, pixel, 0), rest = texelFetch(links, pixel, 0);
    vec2 mean = m.w * fetch_clamped(flow, pixel + LEFT).xy +
                rest.z * fetch_clamped(flow, pixel + RIGHT).xy +
                rest.w * fetch_clamped(flow, pixel + UP).xy +
                (1.0 - m.w - rest.z - rest.w) * fetch_clamped(flow, pixel + DOWN).xy;
    vec4 own = texelFetch(flow, pixel, 0);
    return vec4(mix(own.zw, mat2(m.xy, m.yz) * mean + rest.xy, momentum), own.xy);
}
