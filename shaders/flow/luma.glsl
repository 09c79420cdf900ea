// Level 0 of the flow's pyramid.
// Output: luma (x) and chroma (yz), in grey levels.
#include "flow/grey.glsl"

uniform sampler2D frame;

vec4 shade(ivec2 pixel)
{
    return grey_of(texelFetch(frame, pixel, 0).rgb);
}
