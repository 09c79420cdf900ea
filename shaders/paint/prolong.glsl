// Adds a coarser grid's correction to a solution.
#include "flow/sampling.glsl"

uniform sampler2D solution, coarse;

vec4 shade(ivec2 pixel)
{
    return texelFetch(solution, pixel, 0) + sample_at(coarse, 0.5 * vec2(pixel) - 0.25);
}
