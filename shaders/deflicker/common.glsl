// What all passes of de-flickering share. The host defines CELL, the side of a cell in pixels.
// A flicker texture holds how far the styled frame is from what other frames predict (rgb), and the
// weight of that prediction, in frames (a).
#include "common/colour.glsl"
#include "common/sampling.glsl"

uniform sampler2D styled;
uniform int channels;

vec4 styled_at(ivec2 pixel)
{
    return unpacked(fetch_clamped(styled, pixel), channels);
}

const int CELL_TAPS = CELL * CELL / 4;

// One pixel from each 2 by 2 block of a cell, staggered to take in odd and even rows and columns.
ivec2 staggered_tap(ivec2 cell, int tap)
{
    int row = tap / (CELL / 2), column = tap % (CELL / 2);
    return cell * CELL + 2 * ivec2(column, row) + ivec2(row & 1, column & 1);
}

// The prediction's share in a mean with the frame itself.
float share_of(float frames)
{
    return frames / (frames + 1.0);
}
