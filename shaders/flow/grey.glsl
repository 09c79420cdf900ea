// The colour space of the flow's pyramid, in grey levels: BT.601 luma (x), then blue (y) and red
// (z) less the luma.
#include "common/colour.glsl"

vec4 grey_of(vec3 colour)
{
    const float BRIGHTEST = 8192.0; // so that differences of a float frame fit half floats
    colour = clamp(GREY_LEVELS * colour, -BRIGHTEST, BRIGHTEST);
    float luma = dot(colour, LUMA);
    return vec4(luma, colour.br - luma, 0.0);
}
