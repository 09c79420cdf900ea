// The price of using a source patch: uniformity times its use, where 1 is even use.
// usage: one texel for each cell of 2^usage_shift source pixels a side.

#include "common/fetch.glsl"

uniform sampler2D usage;
uniform int usage_shift;
uniform float uniformity;

vec2 usage_pitch; // of a source pixel
float price;      // of even use

// As load_grid().
void load_usage()
{
    usage_pitch = TEXEL_SIZE(usage) / float(1 << usage_shift);
    price = abs(uniformity);
}

// Bilinear between cells, if the pass samples so.
float usage_cost(ivec2 match)
{
    return price * FETCH(usage, match, usage_pitch).x;
}
