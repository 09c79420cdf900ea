// The evidence for a mover in and around the hole, on a grid of half cells. The flow is no help
// there, so three motions are tried: the nearest surface's, and those that the last frame had where
// the known motions lead. Where the frame shows, one counts if it matches the last picture better
// than the background's does. In the hole it counts if a mover gets there by keeping its motion,
// and is not much less certain than the background.
// Output: the best motion times its weight (xy), that weight (z), and the evidence (w): -1 to 1.
#include "remove/backdrop.glsl"
#include "remove/motion.glsl"

uniform sampler2D mask, residuals, frame;
uniform sampler2D last_picture, last_sources, last_motion, last_backdrop_costs;
uniform bool has_last_motion;

const int TAPS = 4;
const float NOISE = 30.0 * LEVEL * LEVEL; // squared errors below this hardly differ
const float NEAREST_PRIOR = 0.15;         // against a motion that is unlike the nearest surface's
const float FREE_CHANGE = 1.5;            // tolerances by which a motion may change in a step,
const float SPEED_CHANGE = 0.25;          // and the share of its speed on top
const float MOVER_LEAD = 10.0;            // frames that a mover may cost more than the background

vec2 last_own(vec2 position, Motions motions)
{
    return has_last_motion ? fetch_clamped(last_motion, pixel_near(position)).xy : motions.nearest;
}

// As a negative log likelihood.
float mismatch(ivec2 pixel, vec2 own, Motions motions)
{
    vec3 last = sample_at(last_picture, vec2(pixel) + motions.background + own).rgb;
    return log(squared(fetch_clamped(frame, pixel).rgb - last) / 3.0 + NOISE) -
           NEAREST_PRIOR * log(cauchy(squared(own - motions.nearest), tolerance));
}

float continuity(ivec2 pixel, vec2 own, Motions motions)
{
    vec2 last = last_own(vec2(pixel) + motions.background + own, motions);
    float scale = FREE_CHANGE * tolerance + SPEED_CHANGE * length(own);
    return float(is_mover(last)) / (1.0 + squared(squared(last - own) / squared(scale)));
}

vec4 shade(ivec2 texel)
{
    int side = half_cell();
    ivec2 centre = texel * side + side / 2;
    Motions motions = motions_at(residuals, centre);
    vec2 behind = vec2(centre) + motions.background;
    vec2 tried[3] = vec2[](motions.nearest, last_own(behind + motions.nearest, motions),
                           last_own(behind, motions));
    float most_cost = background_cost(last_sources, last_backdrop_costs, behind) + MOVER_LEAD;
    vec3 costs, evidence = vec3(0.0);
    for (int i = 0; i < 3; i++)
        costs[i] = is_mover(tried[i])
                       ? mover_cost(last_sources, last_backdrop_costs, behind + tried[i], tried[i])
                       : UNKNOWN_COST;
    for (int tap = 0; tap < TAPS; tap++) {
        ivec2 pixel = texel * side + (2 * ivec2(tap & 1, tap >> 1) + 1) * side / 4;
        bool is_shown = fetch_clamped(mask, pixel).b < 0.5;
        float still = mismatch(pixel, vec2(0.0), motions);
        for (int i = 0; i < 3; i++) {
            float seen = clamp(still - mismatch(pixel, tried[i], motions), -1.0, 1.0);
            float carried = float(costs[i] < most_cost) * continuity(pixel, tried[i], motions);
            evidence[i] += (is_shown ? seen : 2.0 * carried - 1.0) / float(TAPS);
        }
    }
    vec3 best = vec3(0.0, 0.0, -1.0);
    for (int i = 0; i < 3; i++)
        if (costs[i] < MOST_FILMED_COST && evidence[i] > best.z)
            best = vec3(tried[i], evidence[i]);
    float weight = max(best.z, 0.0);
    return vec4(weight * best.xy, weight, best.z);
}
