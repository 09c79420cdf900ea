// Proposes a jump for each node: the best of some random matches, at radii from 1 pixel to the
// whole source. Two taps and the usage rank them; propagation compares the winner in full.

#include "common/random.glsl"
#include "synth/error.glsl"
#include "synth/resting.glsl"
#include "synth/usage.glsl"

uniform sampler2D field;
uniform uint seed;
uniform float octaves; // log2 of the source's longer side
uniform float hard_error; // a node with more takes HARD_SAMPLES in place of SAMPLES
uniform ivec2 probe;      // the taps lie on opposite rims of the patch, this way from its centre

// A tile of 4 by 4 nodes throws its samples together, and each node strays from there by this many
// pixels. The samples then share cache lines, and still differ.
const int STRAY = 3;

uvec4 packed_match(ivec2 match)
{
    return uvec4(uint(match.x | (match.y << 16)));
}

uvec4 shade(ivec2 node)
{
    load_metric();
    load_usage();
    vec4 stored = FETCH(field, node, node_texel);
    ivec2 current = ivec2(stored.xy), rim = RADIUS * probe;
    int samples = stored.z > hard_error ? HARD_SAMPLES : SAMPLES;
    uint tile_state = random_start(seed, node >> 2);
    uint own_state = random_start(~seed, node);
    float phase = random_pair(tile_state).x;
    float octaves_per_sample = octaves / float(samples);
    if (is_resting(node))
        return packed_match(current);
    TargetTap ahead = target_tap(node + rim), behind = target_tap(node - rim);

    ivec2 best = current;
    float best_cost = 3e38;
    for (int i = 0; i < samples; i++) {
        int radius = int(exp2(octaves_per_sample * (float(i) + phase)));
        // Drawn inside the source rather than clamped to it, which would crowd its border.
        ivec2 low = max(current - radius, match_bounds.xy);
        ivec2 high = min(current + radius, match_bounds.zw);
        ivec2 match = low + ivec2(random_pair(tile_state) * vec2(high - low + 1));
        ivec2 stray = ivec2(random_pair(own_state) * float(2 * STRAY + 1)) - STRAY;
        match = allowed_or(radius > STRAY ? match + stray : match, current);
        float error = tap_error(ahead, source_tap(match + STEP * rim)) +
                      tap_error(behind, source_tap(match - STEP * rim));
        float cost = error * (0.5 * PATCH_AREA) + usage_cost(match);
        if (cost < best_cost && match != current) {
            best = match;
            best_cost = cost;
        }
    }
    return packed_match(best);
}
