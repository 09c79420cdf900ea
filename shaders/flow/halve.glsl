// Halves a picture with the kernel 1 3 3 1 each way, as four bilinear taps.
#include "flow/grey.glsl"
#include "flow/sampling.glsl"

uniform sampler2D fine;
uniform bool is_frame; // which becomes grey on the way

vec4 shade(ivec2 pixel)
{
    vec2 centre = vec2(2 * pixel) + 0.5;
    vec4 mean = 0.25 * (sample_at(fine, centre + vec2(-0.75, -0.75)) +
                        sample_at(fine, centre + vec2(0.75, -0.75)) +
                        sample_at(fine, centre + vec2(-0.75, 0.75)) +
                        sample_at(fine, centre + vec2(0.75, 0.75)));
    return is_frame ? grey_of(mean.rgb) : mean;
}
