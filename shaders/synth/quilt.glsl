// Chooses a piece of the source for each block on one diagonal of a grid of blocks: the best of
// many random ones at continuing the blocks to its left and above (Efros and Freeman, 2001).
// blocks: xy is the match of a block's first node.

#include "common/random.glsl"
#include "synth/error.glsl"

uniform sampler2D blocks;
uniform uint seed;
uniform int diagonal, block_side;

const int TRIES = 192;
const int TAPS_ALONG = 8, TAPS_ACROSS = 3;
// Errors are raised at random by up to this share. Always taking the very best would lead from the
// same block to the same next one, and so repeat.
const float JITTER = 2.0;

float mismatch(ivec2 match, ivec2 continued, ivec2 along, ivec2 across)
{
    float sum = 0.0;
    for (int i = 0; i < TAPS_ALONG; i++) {
        for (int j = 0; j < TAPS_ACROSS; j++) {
            ivec2 offset = along * i / TAPS_ALONG - across * j * radius / (TAPS_ACROSS - 1);
            sum += style_distance(source_tap(source_place(match + offset)),
                                  source_tap(source_place(continued + offset)));
        }
    }
    return sum;
}

bool is_near(ivec2 match, ivec2 other)
{
    return all(lessThanEqual(abs(match - other), ivec2(1)));
}

// How many of a few nodes across the block would get a barred match.
float barred_count(ivec2 match, int side)
{
    float count = 0.0;
#ifdef SOURCE_MASK
    for (int i = 0; i < 16; i++)
        count += float(allowed_or(match + ivec2(i & 3, i >> 2) * side / 3, ivec2(-1)).x < 0);
#endif
    return count;
}

vec4 shade(ivec2 block)
{
    load_metric();
    if (block.x + block.y != diagonal)
        return block.x + block.y < diagonal ? texelFetch(blocks, block, 0) : vec4(0.0);
    ivec2 right = ivec2(block_side, 0), down = ivec2(0, block_side);
    ivec2 from_left = ivec2(texelFetch(blocks, max(block - ivec2(1, 0), 0), 0).xy) + right;
    ivec2 from_above = ivec2(texelFetch(blocks, max(block - ivec2(0, 1), 0), 0).xy) + down;
#ifdef WRAP
    // The last block of a row or column must also lead into the first.
    ivec2 to_end = grid_size - block * block_side;
    ivec2 row_start = ivec2(texelFetch(blocks, ivec2(0, block.y), 0).xy);
    ivec2 column_start = ivec2(texelFetch(blocks, ivec2(block.x, 0), 0).xy);
#endif
    vec2 span = vec2(max(match_bounds.zw - match_bounds.xy + 1 - block_side, 1));
    uint state = random_start(seed, block);

    ivec2 best = match_bounds.xy;
    float least_barred = 1e30, least_error = 0.0;
    for (int i = 0; i < TRIES; i++) {
        ivec2 match = match_bounds.xy + ivec2(random_pair(state) * span);
        // Simply carrying on would always win, and lead every block into the same corner.
        if (is_near(match, from_left) || is_near(match, from_above))
            continue;
        float barred_nodes = barred_count(match, block_side), error = 0.0;
        if (block.x > 0)
            error += mismatch(match, from_left, down, ivec2(1, 0));
        if (block.y > 0)
            error += mismatch(match, from_above, right, ivec2(0, 1));
#ifdef WRAP
        if (block.x > 0 && to_end.x <= block_side)
            error += mismatch(match + ivec2(to_end.x, 0), row_start, down, ivec2(1, 0));
        if (block.y > 0 && to_end.y <= block_side)
            error += mismatch(match + ivec2(0, to_end.y), column_start, right, ivec2(0, 1));
#endif
        error *= 1.0 + JITTER * random_pair(state).x;
        if (barred_nodes < least_barred || (barred_nodes == least_barred && error < least_error)) {
            best = match;
            least_barred = barred_nodes;
            least_error = error;
        }
    }
    return vec4(best, 0.0, 0.0);
}
