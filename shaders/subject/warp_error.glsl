// How far a motion is from explaining a later frame.
#include "subject/common.glsl"

uniform sampler2D key, later; // levels of the two frames' pyramids

const float GRAIN = 2.5; // grey levels of change that are no sign of motion

// In grey levels, at the four corners of a pixel.
float warp_error(ivec2 pixel, vec2 motion)
{
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 at = vec2(pixel) + vec2(i & 1, i >> 1) - 0.5;
        sum += distance(sample_at(key, at).xyz, sample_at(later, at + motion).xyz);
    }
    return 0.25 * sum;
}
