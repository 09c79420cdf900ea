// One level of push-pull, on the way back to the finest: adds a share of the coarser level's sums.
#include "common/sampling.glsl"

uniform sampler2D fine, coarse;
uniform float share;

vec4 shade(ivec2 pixel)
{
    return texelFetch(fine, pixel, 0) + share * sample_cells(coarse, vec2(pixel), 2);
}
