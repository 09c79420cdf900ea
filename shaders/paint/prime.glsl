// The key with its alpha multiplied in. Second output: the key as it is.
#include "paint/alpha.glsl"

uniform sampler2D key;

vec4 shade(ivec2 pixel, out vec4 second)
{
    second = texelFetch(key, pixel, 0);
    return premultiplied(second);
}
