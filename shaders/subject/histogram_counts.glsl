// Reads colour histograms, with each bin smoothed by its six neighbours.
#include "subject/histogram_bins.glsl"

uniform COUNT_SAMPLER counts;

const float NEIGHBOUR_WEIGHT = 0.15;

// The background's count (x) and the subject's (y).
vec2 both_at(ivec2 texel)
{
    return vec2(texelFetch(counts, texel, 0).x,
                texelFetch(counts, texel + ivec2(0, HISTOGRAM_SIDE), 0).x);
}

vec2 smoothed_at(ivec2 texel)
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
    return sum;
}
