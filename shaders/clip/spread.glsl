// Adds a share of the next coarser level's sums to this level's.
#include "clip/pictures.glsl"

uniform sampler2D fine, coarse;
uniform float share;

vec4 shade(ivec2 pixel)
{
    return texelFetch(fine, pixel, 0) + share * sample_cells(coarse, vec2(pixel), 2);
}
