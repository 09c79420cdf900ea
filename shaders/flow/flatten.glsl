// Turns a frame of 1, 2 or 4 channels into RGB over black, so that nothing hidden by alpha counts.
#include "common/colour.glsl"

uniform sampler2D frame;
uniform int channels;

vec4 shade(ivec2 pixel)
{
    return vec4(over_black(texelFetch(frame, pixel, 0), channels), 1.0);
}
