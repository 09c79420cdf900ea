// The lookup table: a hash table from patches of the guides to source patches that are like them.
// Each of 3 by 3 taps is projected on one random direction and cut into steps, and the steps make
// the key (Datar et al., 2004). A slot holds the number of a sample of the source, or 0 for none.

#include "common/random.glsl"
#include "synth/error.glsl"

uniform float projection[16 * TARGET_LAYERS]; // steps for each unit of the guide at that offset
uniform uint table_seed;

const int TABLE_BITS = 8; // a side

float slopes[16 * TARGET_LAYERS], phase;
uint first_run;
int key_taps; // 9, but a constant would unroll the loops, which llvmpipe could then not leave early

// As load_grid(). Negated slopes serve as well.
void load_lookup()
{
#define LOAD_SLOPE(g, at, depth) slopes[at] = -projection[at];
#define SKIP_STYLE(g, c, at, depth)
    CHANNELS(SKIP_STYLE, LOAD_SLOPE)
    phase = float(table_seed & 0xffffu) / 65536.0;
    key_taps = 8 + min(radius, 1);
    first_run = table_seed >> 16;
}

// Samples come in runs of 8 along a row, which share cache lines. The runs are spread evenly, by
// the powers of the plastic number (Roberts, 2018).
ivec2 sample_match(int number)
{
    uint run = first_run + uint(number >> 3);
    uvec2 shares = (run * uvec2(0xc13fa9a9u, 0x91e10da5u)) >> 16;
    ivec2 span = match_bounds.zw - match_bounds.xy + 1;
    ivec2 start = ivec2((shares * uvec2(span.x + 7, span.y)) >> 16);
    return match_bounds.xy + clamp(start - ivec2(number & 7, 0), ivec2(0), span - 1);
}

#define PROJECT(g, at, d) steps += slopes[at] * (VALUE(tap, at, d) - to_biased(0.0, at, d));

float steps_of(SourceTap tap)
{
    float steps = 0.0;
    CHANNELS(SKIP_STYLE, PROJECT)
    return steps;
}

float steps_of(TargetTap tap)
{
    float steps = 0.0;
    CHANNELS(SKIP_STYLE, PROJECT)
    return steps;
}

// Each tap's steps begin elsewhere, so that the taps of a flat patch tell finer tones apart.
uint add_to_key(uint key, int tap, float steps)
{
    float whole = floor(steps + phase + 0.618034 * float(tap));
    return key * 0x9e3779b1u + uint(int(clamp(whole, -1e9, 1e9)));
}

vec2 key_tap(int tap)
{
    return vec2(place_of_nine(tap) * radius);
}

ivec2 slot_of(uint key)
{
    uint hash = scramble(key);
    return ivec2(uvec2(hash, hash >> TABLE_BITS) & uint((1 << TABLE_BITS) - 1));
}

ivec2 source_slot(ivec2 match)
{
    uint key = 0u;
    for (int tap = 0; tap < key_taps; tap++)
        key = add_to_key(key, tap,
                         steps_of(source_tap(source_place(match) + key_tap(tap) * source_pitch)));
    return slot_of(key);
}

ivec2 target_slot(ivec2 node)
{
    uint key = 0u;
    for (int tap = 0; tap < key_taps; tap++)
        key = add_to_key(key, tap,
                         steps_of(target_tap(target_place(node) + key_tap(tap) * node_texel)));
    return slot_of(key);
}
