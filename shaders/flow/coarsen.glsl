// Halves a level for the search with the kernel 1 2 3 3 2 1 each way, as nine bilinear taps. It
// removes periods of 2, 3 and 4 pixels. What a narrower kernel leaves of a fine pattern becomes a
// moire that moves another way, and leads the finer levels to the wrong repeat.
#include "common/sampling.glsl"

uniform sampler2D fine;

const float SIDE_TAP = 1.5 + 1.0 / 3.0; // between the weights 2 and 1

vec4 row_at(vec2 centre)
{
    return 0.5 * sample_at(fine, centre) + 0.25 * (sample_at(fine, centre - vec2(SIDE_TAP, 0.0)) +
                                                   sample_at(fine, centre + vec2(SIDE_TAP, 0.0)));
}

vec4 shade(ivec2 pixel)
{
    vec2 centre = vec2(2 * pixel) + 0.5;
    return 0.5 * row_at(centre) +
           0.25 * (row_at(centre - vec2(0.0, SIDE_TAP)) + row_at(centre + vec2(0.0, SIDE_TAP)));
}
