// The histograms of what the subject and the background look like. Each is a square of bins. From
// the left: the footage's colour, the paint's, and one bin that counts everything. The
// subject's lie below the background's.
#include "subject/common.glsl"

const int BINS_PER_AXIS = 16; // of each component
const int HISTOGRAM_SIDE = 64;
const int HISTOGRAMS = 3;
const ivec2 TOTAL_BIN = ivec2(2 * HISTOGRAM_SIDE, 0);

ivec2 texel_of(ivec3 bin, int histogram)
{
    return bin.xy + BINS_PER_AXIS * ivec2(bin.z & 3, bin.z >> 2) + ivec2(HISTOGRAM_SIDE * histogram, 0);
}

// Hues are far less spread out than lightness, and most are near grey.
ivec2 colour_bin(vec3 opponents, int histogram)
{
    vec2 hue = opponents.yz - 0.5;
    vec3 position = vec3(opponents.x / 0.86, 0.5 + 0.6 * hue / (abs(hue) + 0.1));
    return texel_of(clamp(ivec3(position * float(BINS_PER_AXIS)), 0, BINS_PER_AXIS - 1), histogram);
}
