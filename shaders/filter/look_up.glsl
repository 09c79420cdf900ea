// Replaces each of the first `channels` components by its bin's entry in a table.
#include "filter/bins.glsl"

uniform sampler2D source, table;
uniform int channels;
uniform float reach;

vec4 shade(ivec2 pixel)
{
    vec4 texel = texelFetch(source, pixel, 0);
    for (int i = 0; i < 4; i++) {
        if (i < channels)
            texel[i] = fetch_bin(table, bin_of_value(texel[i], reach))[i];
    }
    return texel;
}
