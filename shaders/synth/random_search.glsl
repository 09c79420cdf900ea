// Proposes a jump for each node: the best of some random matches, at radii from 1 pixel to the
// whole source. With LOOKUP, a node with a high error also tries the lookup table's match and those
// of nodes around it. Two taps and the usage rank them; propagation compares the winner in full.

#include "common/random.glsl"
#include "synth/error.glsl"
#include "synth/resting.glsl"
#include "synth/usage.glsl"

uniform sampler2D field;
uniform uint seed;
uniform float octaves; // log2 of the source's longer side
uniform vec4 samples;  // from x to y of them, and between those z + w * the node's error
uniform ivec2 probe;   // the taps lie on opposite rims of the patch, this way from its centre

// A tile of 4 by 4 nodes throws its samples together, and each node strays from there by this many
// pixels. The samples then share cache lines, and still differ.
const int STRAY = 3;

#ifdef LOOKUP
#include "synth/lookup.glsl"

uniform COUNT_SAMPLER table;
uniform float lookup_error; // a node with more asks the table

// The table's match agrees at nine taps, so it is better than two of them make it look.
const float LOOKUP_DISCOUNT = 0.3;
const int SAMPLES_PER_BORROWED = 4;
const float BORROW_OCTAVES = 5.0;

ivec2 looked_up(ivec2 node, ivec2 own)
{
    int number = int(FETCH(table, target_slot(node), 1.0 / float(1 << TABLE_BITS)).x);
    return number > 0 ? sample_match(number) : own;
}

// Within a pixel of another node's match. Where the source has little that fits, as for a tone
// that it lacks, that node may have found it.
ivec2 borrowed(ivec2 node, inout uint state)
{
    float reach = exp2(1.0 + BORROW_OCTAVES * random_pair(state).x);
    ivec2 way = ivec2(floor(reach * (2.0 * random_pair(state) - 1.0) + 0.5));
    return match_of(field, node_at(node + way)) + ivec2(3.0 * random_pair(state)) - 1;
}
#endif

// Drawn inside the source rather than clamped to it, which would crowd its border.
ivec2 thrown(ivec2 own, int reach, inout uint tile_state, inout uint own_state)
{
    ivec2 low = max(own - reach, match_bounds.xy), high = min(own + reach, match_bounds.zw);
    ivec2 match = low + ivec2(random_pair(tile_state) * vec2(high - low + 1));
    ivec2 stray = ivec2(random_pair(own_state) * float(2 * STRAY + 1)) - STRAY;
    return reach > STRAY ? match + stray : match;
}

uvec4 packed_match(ivec2 match)
{
    return uvec4(uint(match.x | (match.y << 16)));
}

uvec4 shade(ivec2 node)
{
    load_metric();
    load_usage();
    vec4 stored = FETCH(field, node, node_texel);
    ivec2 own = ivec2(stored.xy);
    vec2 rim = vec2(radius * probe);
    int throws = int(clamp(samples.z + samples.w * stored.z, samples.x, samples.y));
    int first = 0, end = throws;
    uint tile_state = random_start(seed, node >> 2);
    uint own_state = random_start(~seed, node);
    float first_octave = random_pair(tile_state).x, octaves_per_throw = octaves / float(throws);
    ivec2 found = own;
#ifdef LOOKUP
    load_lookup();
    bool asks_table = stored.z > lookup_error;
#endif
    if (is_resting(node))
        return packed_match(own);
#ifdef LOOKUP
    if (asks_table)
        found = looked_up(node, own);
    first = found != own ? -1 : 0;
    end += throws / SAMPLES_PER_BORROWED;
#endif
    TargetTap ahead = target_tap(target_place(node) + rim * node_texel);
    TargetTap behind = target_tap(target_place(node) - rim * node_texel);

    ivec2 best = own;
    float best_cost = 3e38;
    for (int i = first; i < end; i++) {
        ivec2 match = found;
        if (i >= 0 && i < throws)
            match = thrown(own, int(exp2(octaves_per_throw * (float(i) + first_octave))), tile_state, own_state);
#ifdef LOOKUP
        if (i >= throws)
            match = borrowed(node, own_state);
#endif
        match = allowed_or(match, own);
        vec2 place = source_place(match);
        float error = tap_error(ahead, source_tap(place + rim * source_pitch)) +
                      tap_error(behind, source_tap(place - rim * source_pitch));
        float cost = error * (0.5 * PATCH_AREA) + usage_cost(match);
#ifdef LOOKUP
        cost *= i < 0 ? LOOKUP_DISCOUNT : 1.0;
#endif
        if (cost < best_cost && match != own) {
            best = match;
            best_cost = cost;
        }
    }
    return packed_match(best);
}
