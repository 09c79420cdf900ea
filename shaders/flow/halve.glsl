// The pyramid's level of half the frame's size.
#include "common/halve.glsl"
#include "flow/grey.glsl"

uniform sampler2D frame;

vec4 shade(ivec2 pixel)
{
    return grey_of(halved(frame, pixel).rgb);
}
