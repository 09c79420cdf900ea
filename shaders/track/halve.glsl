// Halves a picture: each 2 by 2 block's mean.
#include "common/sampling.glsl"

uniform sampler2D fine;

vec4 shade(ivec2 pixel)
{
    return sample_at(fine, vec2(2 * pixel) + 0.5);
}
