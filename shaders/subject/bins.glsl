// The histograms of what the subject and the background look like. Each is a square of bins. From
// the left: the footage's colour, the paint's, and one bin that counts everything. The
// subject's lie below the background's.
#include "subject/units.glsl"

const int STEPS = 16; // of each component
const int SQUARE = 64;
const int FEATURES = 3;
const ivec2 TOTAL_BIN = ivec2(2 * SQUARE, 0);

ivec2 texel_of(ivec3 bin, int feature)
{
    return bin.xy + STEPS * ivec2(bin.z & 3, bin.z >> 2) + ivec2(SQUARE * feature, 0);
}

// Hues are far less spread out than lightness, and most are near grey.
ivec2 colour_bin(vec3 opponents, int feature)
{
    vec2 hue = opponents.yz - 0.5;
    vec3 place = vec3(opponents.x / 0.86, 0.5 + 0.6 * hue / (abs(hue) + 0.1));
    return texel_of(clamp(ivec3(place * float(STEPS)), 0, STEPS - 1), feature);
}
