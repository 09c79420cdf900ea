// Gives grey, then its x and y derivatives by central differences.
#include "flow/sampling.glsl"

uniform sampler2D grey;

float at(ivec2 pixel)
{
    return fetch_clamped(grey, pixel).r;
}

vec4 shade(ivec2 pixel)
{
    return vec4(at(pixel), 0.5 * (at(pixel + RIGHT) - at(pixel + LEFT)),
                0.5 * (at(pixel + DOWN) - at(pixel + UP)), 0.0);
}
