// One jump of a geodesic distance transform, with strides that double along rows and columns.
// Input and output: the least cost so far of a path from any seed (x), and the costs of going
// `stride` pixels right (y) and down (z). The output has those for twice the stride or, at the end
// of a round, for single steps again.
#include "subject/common.glsl"
#include "subject/geodesic_costs.glsl"

uniform sampler2D distances;
uniform sampler2D costs; // of single steps (yz)
uniform int stride;
uniform bool adds;    // or else a path costs as much as its dearest step: the minimax distance
uniform bool is_last; // of a round

vec4 join(vec4 a, vec4 b)
{
    return adds ? a + b : max(a, b);
}

vec4 shade(ivec2 pixel)
{
    bvec4 has = bvec4(greaterThanEqual(pixel, ivec2(stride)),
                      lessThan(pixel + stride, textureSize(distances, 0)));
    vec4 own = texelFetch(distances, pixel, 0);
    vec4 left = fetch_clamped(distances, pixel + stride * LEFT);
    vec4 up = fetch_clamped(distances, pixel + stride * UP);
    vec4 right = fetch_clamped(distances, pixel + stride * RIGHT);
    vec4 down = fetch_clamped(distances, pixel + stride * DOWN);
    vec4 arrivals = join(vec4(left.x, up.x, right.x, down.x), vec4(left.y, up.z, own.yz));
    arrivals = mix(vec4(UNREACHED), arrivals, has);
    vec2 spans = join(own.yzyz, vec4(right.y, down.z, 0.0, 0.0)).xy;
    return vec4(min(own.x, min(min(arrivals.x, arrivals.y), min(arrivals.z, arrivals.w))),
                is_last ? texelFetch(costs, pixel, 0).yz : spans, 0.0);
}
