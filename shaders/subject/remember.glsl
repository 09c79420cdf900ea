// Stores each pixel's descriptor, with what the belief says it shows.
#include "subject/descriptor.glsl"

uniform sampler2D belief;

const float SURE = 0.7;

uvec4 shade(ivec2 pixel)
{
    mat4 own = describe(pixel);
    float share = texelFetch(belief, pixel, 0).x;
    uint label = share > SURE ? SUBJECT : share < 1.0 - SURE ? BACKGROUND : NEITHER;
    return uvec4(pack_column(own[0]), pack_column(own[1]), pack_column(own[2]),
                 (pack_column(own[3]) & ~(3u << 24)) | (label << 24));
}
