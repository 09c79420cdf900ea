// The weight of the temporal guide, which says nothing of what is new. Second output: that of the
// position guide, which says less there, and little of limbs that swing past each other.
// Both say little where the user's guides contradict the motion.
#include "paint/error.glsl"

uniform sampler2D motion, layers, places;

const float NEW_POSITION = 0.8, MOVING_POSITION = 0.15, VETOED = 0.02;

vec4 shade(ivec2 node, out vec4 second)
{
    float returns = texelFetch(motion, node, 0).z;
    float share = texelFetch(places, node, 0).w >= VETO_ERROR ? VETOED : 1.0;
    second = vec4(mix(NEW_POSITION, 1.0, returns) * min(share, mix(1.0, MOVING_POSITION, texelFetch(layers, node, 0).x)));
    return vec4(share * returns);
}
