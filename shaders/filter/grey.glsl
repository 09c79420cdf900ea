// RGBA to BT.601 luma and alpha.
#include "common/colour.glsl"

uniform sampler2D source;

vec4 shade(ivec2 pixel)
{
    vec4 texel = texelFetch(source, pixel, 0);
    return vec4(dot(texel.rgb, LUMA), texel.a, 0.0, 0.0);
}
