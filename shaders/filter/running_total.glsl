// One step of a prefix sum: adds 16 bins that lie `stride` apart.
#include "filter/bins.glsl"

uniform sampler2D totals;
uniform int stride;

vec4 shade(ivec2 pixel)
{
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 16; i++)
        sum += fetch_bin(totals, bin_at(pixel) - i * stride);
    return sum;
}
