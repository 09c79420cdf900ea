// Stores what the key looks like, for PatchMatch to search.
// Output: each pixel's packed descriptor, labelled as subject, background or neither.
#include "subject/descriptor.glsl"

uniform sampler2D probability;

const float LEAST_PROBABILITY = 0.7;

uvec4 shade(ivec2 pixel)
{
    float own = texelFetch(probability, pixel, 0).x;
    uint label = own > LEAST_PROBABILITY         ? SUBJECT
                 : own < 1.0 - LEAST_PROBABILITY ? BACKGROUND
                                                 : NEITHER;
    return pack_descriptor(describe(pixel), label);
}
