// Mixes the two walks' pictures, the cheaper counting more.
// Second output: 1 where neither knows the background.
#include "remove/common.glsl"

uniform sampler2D earlier, earlier_cost, later, later_cost;

vec2 costs_at(ivec2 pixel)
{
    return UNKNOWN * vec2(fetch_clamped(earlier_cost, pixel).r, fetch_clamped(later_cost, pixel).r);
}

vec4 shade(ivec2 pixel, out vec4 second)
{
    vec2 costs = costs_at(pixel), worst = costs;
    // What was fetched right beside the unknown has some of the hole's wash in it.
    ivec2 side = ivec2(3, 0), corner = ivec2(2, 2);
    for (int turn = 0; turn < 4; turn++) {
        worst = max(worst, max(costs_at(pixel + side), costs_at(pixel + corner)));
        side = ivec2(-side.y, side.x);
        corner = ivec2(-corner.y, corner.x);
    }
    bvec2 is_unknown = greaterThan(worst * step(0.5, costs), vec2(0.5 * (INVENTED + UNKNOWN)));
    second = vec4(all(is_unknown));
    vec2 doubts = mix(pow(costs + 1.0, vec2(1.5)), vec2(1e12), is_unknown);
    return mix(texelFetch(earlier, pixel, 0), texelFetch(later, pixel, 0), doubts.x / (doubts.x + doubts.y));
}
