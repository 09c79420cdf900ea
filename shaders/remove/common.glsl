// What all passes of removal share: the mask, and the grid of cells.
// A mask marks what is removed (r) and the hole (g). The hole adds a margin, where the object's
// blur and fringe spoil the background. Around a traced hole a missed part may lie further out (b).
// It also marks the black bars of a letterbox (a).
#include "common/colour.glsl"
#include "common/robust.glsl"
#include "common/sampling.glsl"

uniform int cell_side; // pixels

const int CELL_TAPS = 16;
const float COLOUR_SCALE = 12.0 * LEVEL; // the Cauchy scale of a difference in colour
const float REPEATABLE_LOBE = -0.5; // of Keys' cubic

bool is_hole(sampler2D mask, ivec2 pixel)
{
    return fetch_clamped(mask, pixel).g > 0.5;
}

bool is_bar(sampler2D mask, ivec2 pixel)
{
    return fetch_clamped(mask, pixel).a > 0.5;
}

// One of 4 by 4 pixels that lie evenly over a cell of any size.
ivec2 stratified_tap(ivec2 cell, int tap)
{
    return cell * cell_side + (2 * ivec2(tap & 3, tap >> 2) + 1) * cell_side / 8;
}

// Of sums that have their total weight in w.
vec3 mean_of(vec4 sums)
{
    return sums.xyz / max(sums.w, 1e-30);
}
