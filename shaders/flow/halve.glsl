// Halves a picture with the kernel 1 3 3 1 each way, as four bilinear taps.
#include "flow/sampling.glsl"

uniform sampler2D fine;

vec4 shade(ivec2 pixel)
{
    vec2 centre = vec2(2 * pixel) + 0.5;
    return 0.25 * (sample_at(fine, centre + vec2(-0.75, -0.75)) +
                   sample_at(fine, centre + vec2(0.75, -0.75)) +
                   sample_at(fine, centre + vec2(-0.75, 0.75)) +
                   sample_at(fine, centre + vec2(0.75, 0.75)));
}
