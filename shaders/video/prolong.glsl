// Doubles a solution's size, as the start for the next finer grid.
#include "flow/sampling.glsl"

uniform sampler2D coarse;

vec4 shade(ivec2 pixel)
{
    return sample_at(coarse, 0.5 * vec2(pixel) - 0.25);
}
