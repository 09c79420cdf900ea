// One Jacobi sweep, with Chebyshev's acceleration, over the linearised variational equations
//     flow = M * (weighted mean of the four neighbours' flow) + c
// Input and output: the latest estimate of the flow (xy), and the one before it (zw).
#include "common/fetch.glsl"
#include "common/sampling.glsl"

uniform sampler2D flow;
uniform sampler2D matrix; // M's xx, xy and yy, and the left neighbour's weight
uniform sampler2D links;  // c, and the weights of the right and upper neighbours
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
