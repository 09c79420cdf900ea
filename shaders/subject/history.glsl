// The mean of a point's recent probabilities, along the flow. Where that fails, it starts from a half.
#include "subject/common.glsl"

uniform sampler2D history, motion, probability;

const float RATE = 0.2;

vec4 shade(ivec2 pixel)
{
    vec4 moved = texelFetch(motion, pixel, 0);
    float carried = mix(0.5, sample_at(history, vec2(pixel) + moved.xy).x, moved.z);
    return vec4(mix(carried, texelFetch(probability, pixel, 0).x, RATE));
}
