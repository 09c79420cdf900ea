// One weighted Jacobi sweep.
#include "paint/equation.glsl"

uniform float weight;

vec4 shade(ivec2 pixel)
{
    return texelFetch(solution, pixel, 0) + residual(pixel) * weight / (screening + 4.0 * coupling);
}
