// Motion segmentation: how clearly a node moves apart from the camera, from 0 to 1, in all
// channels. It is averaged over time along the flow, so it keeps telling a subject from its
// background.
#include "track/affine.glsl"
#include "track/nodes.glsl"

uniform sampler2D motion, camera;
uniform sampler2D last; // this pass's output for the last frame
uniform float memory;   // the share of it that stays, so that a foot may stand for a moment

const float STILL = 0.25, MOVING = 2.3; // in units of the speed below
const float SPEED = 1.2;                // nodes a frame
const float CAMERA_SHARE = 0.1;         // of the camera's speed, added to that for parallax

float saturated(float speed)
{
    return speed / (1.0 + speed);
}

vec4 shade(ivec2 pixel)
{
    load_nodes(motion);
    vec2 node = vec2(pixel), camera_motion = affine_offset(camera, node, 1.0 / texel);
    vec4 moved = at(motion, node);
    float speed =
        distance(moved.xy, camera_motion) / (SPEED + CAMERA_SHARE * length(camera_motion));
    float moves = smoothstep(saturated(STILL), saturated(MOVING), saturated(speed));
    moves = mix(moves, at(last, node + moved.xy).x, memory * moved.z);
    return vec4(moves);
}
