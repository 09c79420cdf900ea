// Proposes a jump for each node: the best of some random matches, at radii from 1 pixel to the
// whole source. With LOOKUP, it also tries those of nodes around it and, if its error is high, the
// lookup table's. Two or four taps and the usage rank them; propagation compares the winner in
// full.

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
// A node with more than x asks the table, and one above y ranks by four taps.
uniform vec2 high_errors;

// The table's match agrees at nine taps, so it is better than two of them make it look.
const float LOOKUP_DISCOUNT = 0.3;
const float BORROWED_PER_THROW = 0.4375;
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

vec2 rim;
TargetTap rim_taps[4]; // two opposite ones, and two across those
bool ranks_by_four;

float pair_error(TargetTap ahead, TargetTap behind, vec2 place, vec2 way)
{
    return tap_error(ahead, source_tap(place + way * source_pitch)) +
           tap_error(behind, source_tap(place - way * source_pitch));
}

float rough_error(vec2 place)
{
#ifdef LOOKUP
    // A loop, since llvmpipe would run a branch for all nodes.
    TargetTap ahead = rim_taps[0], behind = rim_taps[1];
    vec2 way = rim;
    float sum = 0.0;
    for (bool more = ranks_by_four;; more = false) {
        sum += pair_error(ahead, behind, place, way);
        if (!more)
            break;
        ahead = rim_taps[2], behind = rim_taps[3];
        way = vec2(-rim.y, rim.x);
    }
    return sum * (ranks_by_four ? 0.25 : 0.5) * PATCH_AREA;
#else
    return pair_error(rim_taps[0], rim_taps[1], place, rim) * (0.5 * PATCH_AREA);
#endif
}

// best: a match and its cost.
void rank(inout vec3 best, ivec2 own, ivec2 match, float discount)
{
    match = allowed_or(match, own);
    float cost = discount * (rough_error(source_place(match)) + usage_cost(match));
    if (cost < best.z && match != own)
        best = vec3(match, cost);
}

uvec4 shade(ivec2 node)
{
    load_metric();
    load_usage();
    vec4 stored = FETCH(field, node, node_texel);
    ivec2 own = ivec2(stored.xy);
    rim = vec2(radius * probe);
    int throws = int(clamp(samples.z + samples.w * stored.z, samples.x, samples.y));
    uint tile_state = random_start(seed, node >> 2);
    uint own_state = random_start(~seed, node);
    float first_octave = random_pair(tile_state).x, octaves_per_throw = octaves / float(throws);
    vec2 here = target_place(node);
#ifdef LOOKUP
    load_lookup();
    bool asks_table = stored.z > high_errors.x;
    ranks_by_four = stored.z > high_errors.y;
#endif
    if (is_resting(node))
        return packed_match(own);
    rim_taps[0] = target_tap(here + rim * node_texel);
    rim_taps[1] = target_tap(here - rim * node_texel);
    vec3 best = vec3(own, 3e38);
#ifdef LOOKUP
    rim_taps[2] = target_tap(here + vec2(-rim.y, rim.x) * node_texel);
    rim_taps[3] = target_tap(here - vec2(-rim.y, rim.x) * node_texel);
    ivec2 found = own;
    if (asks_table)
        found = looked_up(node, own);
    // Apart from the throws, as llvmpipe would fetch a borrowed match for each of those too.
    int first = found != own ? -1 : 0, end = int(float(throws) * BORROWED_PER_THROW);
    for (int i = first; i < max(end, first + 1); i++) {
        ivec2 other = borrowed(node, own_state);
        rank(best, own, i < 0 ? found : other, i < 0 ? LOOKUP_DISCOUNT : 1.0);
    }
#endif
    for (int i = 0; i < throws; i++) {
        int reach = int(exp2(octaves_per_throw * (float(i) + first_octave)));
        rank(best, own, thrown(own, reach, tile_state, own_state), 1.0);
    }
    return packed_match(ivec2(best.xy));
}
