// Proposes a jump for each node: the best of SAMPLES random matches, at radii from 1 pixel to the
// whole source. A few taps rank them; propagation then compares the winner in full.

#include "common/random.glsl"
#include "synth/error.glsl"
#include "synth/usage.glsl"

uniform sampler2D field;
uniform uint seed;
uniform float octaves; // log2 of the largest radius
uniform float least_octave;

vec4 shade(ivec2 node)
{
    ivec2 current = match_of(field, node);
    uint state = random_start(seed, node);
    Tap centre = target_tap(node);
#if RANK_TAPS == 3
    Tap before = target_tap(node + ivec2(-RADIUS, RADIUS));
    Tap after = target_tap(node + ivec2(RADIUS, -RADIUS));
#endif
    float phase = random_pair(state).x;

    ivec2 best = current;
    float best_cost = 3e38;
    for (int i = 0; i < SAMPLES; i++) {
        int radius = int(exp2(mix(least_octave, octaves, (float(i) + phase) / float(SAMPLES))));
        // Drawn inside the source rather than clamped to it, which would crowd its border.
        ivec2 low = max(current - radius, match_bounds.xy);
        ivec2 high = min(current + radius, match_bounds.zw);
        ivec2 match = nearest_allowed(low + ivec2(random_pair(state) * vec2(high - low + 1)));
        float error = tap_error(centre, match);
#if RANK_TAPS == 3
        error += tap_error(before, match + STEP * ivec2(-RADIUS, RADIUS));
        error += tap_error(after, match + STEP * ivec2(RADIUS, -RADIUS));
#endif
        float cost = error * (PATCH_AREA / float(RANK_TAPS)) + usage_cost(match);
        if (cost < best_cost && match != current) {
            best = match;
            best_cost = cost;
        }
    }
    return vec4(best, 0.0, 0.0);
}
