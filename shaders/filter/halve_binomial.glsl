// Halves a picture with little aliasing.
#include "common/halve.glsl"

uniform sampler2D finer;

vec4 shade(ivec2 pixel)
{
    return halved(finer, pixel);
}
