// The mean of a point's recent beliefs, along the flow. Where that fails, it starts from a half.
#include "subject/units.glsl"

uniform sampler2D history, motion, belief;

const float RATE = 0.2;

vec4 shade(ivec2 pixel)
{
    vec4 moved = texelFetch(motion, pixel, 0);
    float carried = mix(0.5, sample_at(history, vec2(pixel) + moved.xy).x, moved.z);
    return vec4(mix(carried, texelFetch(belief, pixel, 0).x, RATE));
}
