// For each bin, the reference's value of the same rank. Both inputs are running totals.
#include "filter/bins.glsl"

uniform sampler2D source_totals, reference_totals;
uniform float source_reach, reference_reach;

vec4 shade(ivec2 pixel)
{
    int bin = bin_at(pixel);
    vec4 source_count = fetch_bin(source_totals, LAST_BIN);
    vec4 reference_count = fetch_bin(reference_totals, LAST_BIN);
    if (source_count.x == 0.0 || reference_count.x == 0.0)
        return value_of_bins(ivec4(bin), source_reach);

    // Equal values share the middle of their ranks.
    vec4 rank = 0.5 * (fetch_bin(source_totals, bin - 1) + fetch_bin(source_totals, bin));
    rank = clamp(rank * (reference_count / source_count), vec4(0.5), reference_count);

    ivec4 found = ivec4(0);
    for (int span = (LAST_BIN + 1) / 2; span > 0; span /= 2) {
        for (int i = 0; i < 4; i++) {
            if (fetch_bin(reference_totals, found[i] + span - 1)[i] < rank[i])
                found[i] += span;
        }
    }
    return value_of_bins(found, reference_reach);
}
