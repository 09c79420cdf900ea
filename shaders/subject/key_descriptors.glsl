// Stores each pixel's descriptor, with what the probability says it shows.
#include "subject/descriptor.glsl"

uniform sampler2D probability;

const float LEAST_PROBABILITY = 0.7;

uvec4 shade(ivec2 pixel)
{
    mat4 own = describe(pixel);
    float share = texelFetch(probability, pixel, 0).x;
    uint label = share > LEAST_PROBABILITY ? SUBJECT : share < 1.0 - LEAST_PROBABILITY ? BACKGROUND : NEITHER;
    return uvec4(pack_column(own[0]), pack_column(own[1]), pack_column(own[2]),
                 (pack_column(own[3]) & ~(3u << 24)) | (label << 24));
}
