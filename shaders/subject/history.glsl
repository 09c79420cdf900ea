// An exponential moving average of each point's probability, carried along the flow. Where the flow
// fails its forward-backward check, the average starts again from a half.
// Output: the average (x).
#include "subject/common.glsl"

uniform sampler2D history, motion, probability;

const float RATE = 0.1; // the share of the newest frame

vec4 shade(ivec2 pixel)
{
    vec4 moved = texelFetch(motion, pixel, 0);
    float carried = mix(0.5, sample_at(history, vec2(pixel) + moved.xy).x, moved.z);
    return vec4(mix(carried, texelFetch(probability, pixel, 0).x, RATE));
}
