// BT.601 luma on a 0..255 scale, then blue and red less the luma.
#include "common/colour.glsl"

vec4 grey_of(vec3 colour)
{
    const float BRIGHTEST = 8192.0; // so that differences of a float frame fit half floats
    colour = clamp(255.0 * colour, -BRIGHTEST, BRIGHTEST);
    float luma = dot(colour, LUMA);
    return vec4(luma, colour.br - luma, 0.0);
}
