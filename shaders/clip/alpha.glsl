// A picture's alpha alone, which is 1 if it has none.
#include "common/colour.glsl"

uniform sampler2D picture;
uniform int channels;

vec4 shade(ivec2 pixel)
{
    return unpacked(texelFetch(picture, pixel, 0), channels).aaaa;
}
