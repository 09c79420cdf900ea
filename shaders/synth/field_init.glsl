// Starts a field with random matches, each carried across a block of `block_side` nodes a side.
// safe_match: an allowed match, for when every try is barred.

#include "common/random.glsl"
#include "synth/grid.glsl"

uniform uint seed;
uniform ivec2 safe_match;
uniform int block_side;

#ifdef SOURCE_MASK
const int TRIES = 16;
#else
const int TRIES = 1;
#endif

vec4 shade(ivec2 node)
{
    load_grid();
    uint state = random_start(seed, node / block_side);
    vec2 span = vec2(max(match_bounds.zw - match_bounds.xy + 2 - block_side, 1));
    ivec2 first = match_bounds.xy + node % block_side;
    ivec2 match = safe_match;
    for (int i = 0; i < TRIES; i++)
        match = allowed_or(first + ivec2(random_pair(state) * span), match);
    return vec4(match, 0.0, 0.0);
}
