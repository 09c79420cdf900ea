// A flicker texture holds how far the styled frame is from what other frames predict (rgb), and
// how many frames that prediction is worth (a).
#include "common/colour.glsl"
#include "common/sampling.glsl"

const int CELL = 8; // as in deflicker.c

uniform sampler2D styled;
uniform int channels;

vec4 styled_at(ivec2 pixel)
{
    return unpacked(fetch_clamped(styled, pixel), channels);
}

// A cell is summed up by a tap in each 2 by 2 block of it.
const int CELL_TAPS = CELL * CELL / 4;

ivec2 cell_tap(ivec2 cell, int tap)
{
    int row = tap / (CELL / 2), column = tap % (CELL / 2);
    return cell * CELL + 2 * ivec2(column, row) + ivec2(row & 1, column & 1);
}

// The prediction's share in a mean with the frame itself.
float share_of(float frames)
{
    return frames / (frames + 1.0);
}
