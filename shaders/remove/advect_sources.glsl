// Carries the places into the hole. Nobody saw the motion there, so a pixel tries the background's,
// the nearest surface's, and the drifts of what those two lead to. It takes the one that leads to
// the cheapest place on a surface that was moving that way.
// Second output: the drift taken (xy), and the whole motion (zw).
#include "remove/motion.glsl"

uniform sampler2D mask, fields, places, drifts;
uniform bool has_drifts;
uniform float renewed; // the kept frame that the last frame has just replaced

const float FREE_MISFIT = 0.5; // in tolerances
const float MISFIT_COST = 4.0, MOST_MISFIT_COST = 60.0;
const float MOVER_COST = 0.5; // for each tolerance from the background's drift
const float SEAM_PIXELS = 2.0;

vec2 drift_at(vec2 position, vec2 otherwise)
{
    return has_drifts ? fetch_clamped(drifts, pixel_near(position)).xy : otherwise;
}

float cost_of(vec2 origin, vec2 drift, vec4 field)
{
    vec2 position = origin + drift;
    float cost = fetch_clamped(places, pixel_near(position)).w;
    if (!is_inside(position, textureSize(places, 0)))
        return UNKNOWN;
    if (cost > MOST_REAL_COST)
        return cost;
    float misfit = max(distance(drift_at(position, field.zw), drift) / tolerance - FREE_MISFIT, 0.0);
    return min(cost + 1.0 + min(MISFIT_COST * misfit * misfit, MOST_MISFIT_COST) +
                   MOVER_COST * distance(drift, field.xy) / tolerance,
               MOST_REAL_COST);
}

vec3 place_at(ivec2 pixel)
{
    vec3 place = fetch_clamped(places, pixel).xyz;
    return place.z == THIS_FRAME || place.z == renewed ? vec3(0.0, 0.0, renewed) : place;
}

// Interpolates among the places that belong with the nearest one.
vec3 place_between(vec2 position)
{
    vec3 nearest = place_at(pixel_near(position)), sum = vec3(0.0);
    vec2 corner = floor(position);
    for (int tap = 0; tap < 4; tap++) {
        vec2 at = corner + vec2(tap & 1, tap >> 1), near = 1.0 - abs(position - at);
        vec3 place = place_at(ivec2(at));
        if (place.z == nearest.z && distance(place.xy, nearest.xy) < SEAM_PIXELS)
            sum += (near.x * near.y + 1e-9) * vec3(place.xy, 1.0);
    }
    return vec3(sum.xy / sum.z, nearest.z);
}

vec4 shade(ivec2 pixel, out vec4 second)
{
    vec4 field = sample_cells(fields, vec2(pixel), cell_side);
    vec2 shift = camera_at_pixel(pixel, fields);
    second = vec4(field.zw, shift + field.zw);
    if (!is_hole(mask, pixel))
        return vec4(0.0, 0.0, THIS_FRAME, 0.0);

    vec2 origin = vec2(pixel) + shift, drift = field.xy;
    float cost = cost_of(origin, drift, field);
    vec2 rivals[3] = vec2[](field.zw, drift_at(origin + field.zw, field.zw),
                            drift_at(origin + field.xy, field.xy));
    for (int i = 0; i < 3; i++) {
        float rival_cost = cost_of(origin, rivals[i], field);
        if (rival_cost < cost && distance(rivals[i], field.xy) > FREE_MISFIT * tolerance) {
            cost = rival_cost;
            drift = rivals[i];
        }
    }
    second = vec4(drift, shift + drift);
    vec3 place = place_between(origin + drift);
    return vec4(place.xy + shift + drift, cost < UNKNOWN ? place.z : THIS_FRAME, cost);
}
