// Blends the two walks' pictures by inverse distance weighting, with the cost as the distance.
// Second output: 1 where neither knows the background, which must then be inpainted.
#include "remove/sources.glsl"

uniform sampler2D earlier, earlier_cost, later, later_cost;

const float COST_POWER = 1.5;
const float UNKNOWN_DISTANCE = 1e12;

vec2 costs_at(ivec2 pixel)
{
    return UNKNOWN_COST *
           vec2(fetch_clamped(earlier_cost, pixel).r, fetch_clamped(later_cost, pixel).r);
}

vec4 shade(ivec2 pixel, out vec4 second)
{
    vec2 costs = costs_at(pixel), worst = costs;
    // What was resampled within 3 pixels of the unknown has some of the hole's cover in it.
    ivec2 side = ivec2(3, 0), corner = ivec2(2, 2);
    for (int quarter = 0; quarter < 4; quarter++) {
        worst = max(worst, max(costs_at(pixel + side), costs_at(pixel + corner)));
        side = ivec2(-side.y, side.x);
        corner = ivec2(-corner.y, corner.x);
    }
    // The stored costs are rounded, so both tests lie halfway between two values.
    vec2 in_hole = step(0.5, costs);
    bvec2 is_unknown = greaterThan(worst * in_hole, vec2(0.5 * (INPAINTED_COST + UNKNOWN_COST)));
    second = vec4(all(is_unknown));
    vec2 distances = mix(pow(costs + 1.0, vec2(COST_POWER)), vec2(UNKNOWN_DISTANCE), is_unknown);
    // The backward walk inpaints only where its light was better.
    if (costs.x > MOST_FILMED_COST + 0.5 && !is_unknown.y)
        distances.x = UNKNOWN_DISTANCE;
    return mix(texelFetch(earlier, pixel, 0), texelFetch(later, pixel, 0),
               distances.x / (distances.x + distances.y));
}
