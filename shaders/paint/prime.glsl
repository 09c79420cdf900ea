// The key with its alpha multiplied in.
#include "paint/alpha.glsl"

uniform sampler2D key;

vec4 shade(ivec2 pixel)
{
    return premultiplied(texelFetch(key, pixel, 0));
}
