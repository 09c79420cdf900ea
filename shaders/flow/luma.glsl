// The pyramid's level of the frame's own size.
#include "flow/grey.glsl"

uniform sampler2D frame;

vec4 shade(ivec2 pixel)
{
    return grey_of(texelFetch(frame, pixel, 0).rgb);
}
