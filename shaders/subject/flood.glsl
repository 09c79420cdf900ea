// One jump of a geodesic distance transform. A texel holds the least cost so far of a path from
// any seed (x), and the costs of going `stride` pixels right (y) and down (z). The result has those
// for twice the stride, or for single steps again.
#include "subject/units.glsl"

uniform sampler2D paths, steps;
uniform int stride;
uniform bool adds;    // or else a path costs as much as its dearest step: the minimax distance
uniform bool is_last; // of a round

vec4 join(vec4 a, vec4 b)
{
    return adds ? a + b : max(a, b);
}

vec4 shade(ivec2 pixel)
{
    const vec4 NO_WAY = vec4(1e4);
    bvec4 has = bvec4(greaterThanEqual(pixel, ivec2(stride)),
                      lessThan(pixel + stride, textureSize(paths, 0)));
    vec4 own = texelFetch(paths, pixel, 0);
    vec4 left = fetch_clamped(paths, pixel + stride * LEFT);
    vec4 up = fetch_clamped(paths, pixel + stride * UP);
    vec4 right = fetch_clamped(paths, pixel + stride * RIGHT);
    vec4 down = fetch_clamped(paths, pixel + stride * DOWN);
    vec4 costs = join(vec4(left.x, up.x, right.x, down.x), vec4(left.y, up.z, own.yz));
    costs = mix(NO_WAY, costs, has);
    vec2 spans = join(own.yzyz, vec4(right.y, down.z, 0.0, 0.0)).xy;
    return vec4(min(own.x, min(min(costs.x, costs.y), min(costs.z, costs.w))),
                is_last ? texelFetch(steps, pixel, 0).yz : spans, 0.0);
}
