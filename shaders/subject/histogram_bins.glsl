// The layout of colour histograms. Each is a cube of bins, stored as a square of 4 by 4 slices.
// From the left come the footage's colours and, for GrabCut, the paint's and one bin that counts
// all pixels. The background's are in the upper row of squares, and the subject's in the lower.
#include "subject/common.glsl"

const int BINS_PER_AXIS = 16;
const int HISTOGRAM_SIDE = 64; // texels
const int HISTOGRAMS = 3;
const ivec2 TOTAL_BIN = ivec2(2 * HISTOGRAM_SIDE, 0);

const float MOST_LIGHTNESS = 0.86;
const float HUE_RANGE = 0.6, HUE_SCALE = 0.1; // a hue this far from grey maps to half the range

ivec2 texel_of(ivec3 bin, int histogram)
{
    return bin.xy + BINS_PER_AXIS * ivec2(bin.z & 3, bin.z >> 2) +
           ivec2(HISTOGRAM_SIDE * histogram, 0);
}

// Most hues are near grey, so their bins are finer there.
ivec2 colour_bin(vec3 opponents, int histogram)
{
    vec2 hue = opponents.yz - 0.5;
    vec3 position = vec3(opponents.x / MOST_LIGHTNESS,
                         0.5 + HUE_RANGE * hue / (abs(hue) + HUE_SCALE));
    return texel_of(clamp(ivec3(position * float(BINS_PER_AXIS)), 0, BINS_PER_AXIS - 1), histogram);
}
