// The photometric error of a motion between the key's frame and a later one.
#include "subject/common.glsl"

uniform sampler2D key, later; // levels of the two frames' pyramids

const float GRAIN = 2.5; // grey levels of change that are no sign of motion

// The mean colour difference in grey levels, at the four corners of a pixel.
float warp_error(ivec2 pixel, vec2 motion)
{
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 at = vec2(pixel) + square_tap(i, 2);
        sum += distance(sample_at(key, at).xyz, sample_at(later, at + motion).xyz);
    }
    return 0.25 * sum;
}
