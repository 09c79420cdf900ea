// Level 1 of the flow's pyramid, straight from the frame by a binomial filter.
// Output: luma (x) and chroma (yz), in grey levels.
#include "common/halve.glsl"
#include "flow/grey.glsl"

uniform sampler2D frame;

vec4 shade(ivec2 pixel)
{
    return grey_of(halved(frame, pixel).rgb);
}
