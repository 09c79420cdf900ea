// Counts one channel of every `spacing`th pixel into a histogram. Channels lie one below another.
#include "filter/bins.glsl"

uniform sampler2D source;
uniform int channels, spacing;
uniform int alpha; // the component, or -1
uniform float reach;

ivec2 scatter(ivec2 item)
{
    int channel = item.x % channels;
    vec4 texel = texelFetch(source, ivec2(item.x / channels, item.y) * spacing, 0);
    if (alpha >= 0 && texel[max(alpha, 0)] < 0.5)
        return ivec2(-1);
    return texel_of_bin(bin_of_value(texel[channel], reach)) + ivec2(0, BIN_ROW * channel);
}
