// Starts a field with random matches or, with QUILTED, from the blocks that quilt.glsl chose.
// safe_match: an allowed match, for when every try is barred.

#include "common/random.glsl"
#include "synth/grid.glsl"

uniform uint seed;
uniform ivec2 safe_match;
#ifdef QUILTED
uniform sampler2D blocks;
uniform int block_side;
#endif

#ifdef SOURCE_MASK
const int TRIES = 16;
#else
const int TRIES = 1;
#endif

vec4 shade(ivec2 node)
{
    load_grid();
    uint state = random_start(seed, node);
    vec2 span = vec2(match_bounds.zw - match_bounds.xy + 1);
    ivec2 match = safe_match;
    for (int i = 0; i < TRIES; i++)
        match = allowed_or(match_bounds.xy + ivec2(random_pair(state) * span), match);
#ifdef QUILTED
    match =
        allowed_or(ivec2(texelFetch(blocks, node / block_side, 0).xy) + node % block_side, match);
#endif
    return vec4(match, 0.0, 0.0);
}
