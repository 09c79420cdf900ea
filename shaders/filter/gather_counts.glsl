// Puts the channels' histograms side by side in one texel. The last channel fills the rest.
#include "filter/bins.glsl"

uniform COUNT_SAMPLER counts;
uniform int channels;

vec4 shade(ivec2 pixel)
{
    vec4 gathered;
    for (int i = 0; i < 4; i++)
        gathered[i] =
            float(texelFetch(counts, pixel + ivec2(0, BIN_ROW * min(i, channels - 1)), 0).x);
    return gathered;
}
