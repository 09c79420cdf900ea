// Rounds a texture as the motion cache stores it.
#include "clip/rounded.glsl"

uniform sampler2D values;
uniform vec4 steps;

vec4 shade(ivec2 pixel)
{
    return rounded(texelFetch(values, pixel, 0), steps);
}
