// What a solution leaves of its source.
#include "paint/equation.glsl"

vec4 shade(ivec2 pixel)
{
    return residual(pixel);
}
