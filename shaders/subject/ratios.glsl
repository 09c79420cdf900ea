// For each bin, the log of how much likelier it is on the subject than on the background.
#include "subject/bins.glsl"

uniform COUNT_SAMPLER counts;

const float NEIGHBOUR_WEIGHT = 0.15;
const vec2 LEAST_SHARES = vec2(0.001, 0.01); // of a colour's bin, and of an enclosure's

vec2 both_at(ivec3 bin, int feature)
{
    ivec2 texel = texel_of(clamp(bin, 0, STEPS - 1), feature);
    return vec2(texelFetch(counts, texel, 0).x, texelFetch(counts, texel + ivec2(0, SQUARE), 0).x);
}

vec4 shade(ivec2 texel)
{
    vec2 totals = vec2(1.0);
    for (int i = 0; i < STEPS; i++)
        totals += both_at(ivec3(i, 0, 0), 2);
    int feature = texel.x / SQUARE;
    ivec2 slice = texel % SQUARE / STEPS;
    ivec3 bin = ivec3(texel % STEPS, slice.x + 4 * slice.y);
    vec2 sum = both_at(bin, feature);
    for (int i = 0; i < 6; i++) {
        ivec3 step = ivec3(equal(ivec3(i >> 1), ivec3(0, 1, 2))) * (2 * (i & 1) - 1);
        sum += NEIGHBOUR_WEIGHT * both_at(bin + step, feature);
    }
    vec2 shares = sum / totals + (feature < 2 ? LEAST_SHARES.x : LEAST_SHARES.y);
    return vec4(log(shares.y / shares.x));
}
