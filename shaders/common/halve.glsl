#include "common/sampling.glsl"

// A pixel of the picture at half its size, by the binomial kernel 1 3 3 1 each way. That is four
// bilinear taps, so it needs a linear sampler.
vec4 halved(sampler2D finer, ivec2 pixel)
{
    vec2 centre = vec2(2 * pixel) + 0.5;
    return 0.25 * (sample_at(finer, centre + vec2(-0.75, -0.75)) +
                   sample_at(finer, centre + vec2(0.75, -0.75)) +
                   sample_at(finer, centre + vec2(-0.75, 0.75)) +
                   sample_at(finer, centre + vec2(0.75, 0.75)));
}
