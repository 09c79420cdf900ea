// Turns GrabCut's histograms into its colour model, after smoothing each bin with its six
// neighbours.
// Output, by bin: the log of how much likelier its colour is on the subject than elsewhere (x).
#include "subject/histogram_bins.glsl"

uniform COUNT_SAMPLER counts;

const float NEIGHBOUR_WEIGHT = 0.15;
const float LEAST_SHARE = 0.001; // of all pixels, so that no colour is impossible

// The background's count (x) and the subject's (y).
vec2 both_at(ivec2 texel)
{
    return vec2(texelFetch(counts, texel, 0).x,
                texelFetch(counts, texel + ivec2(0, HISTOGRAM_SIDE), 0).x);
}

vec4 shade(ivec2 texel)
{
    int histogram = texel.x / HISTOGRAM_SIDE;
    ivec2 slice = texel % HISTOGRAM_SIDE / BINS_PER_AXIS;
    ivec3 bin = ivec3(texel % BINS_PER_AXIS, slice.x + 4 * slice.y);
    vec2 sum = both_at(texel);
    for (int i = 0; i < 6; i++) {
        ivec3 way = ivec3(equal(ivec3(i >> 1), ivec3(0, 1, 2))) * (2 * (i & 1) - 1);
        ivec3 neighbour = clamp(bin + way, 0, BINS_PER_AXIS - 1);
        sum += NEIGHBOUR_WEIGHT * both_at(texel_of(neighbour, histogram));
    }
    vec2 shares = sum / (both_at(TOTAL_BIN) + 1.0) + LEAST_SHARE;
    return vec4(log(shares.y / shares.x));
}
