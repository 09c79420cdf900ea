// x: how clearly a node moves on its own, apart from the camera, from 0 to 1. Unlike the motion
// itself this lasts through a shot, so it tells a subject from its background in the key and in
// every frame.
#include "track/affine.glsl"
#include "track/nodes.glsl"

uniform sampler2D motion, camera;
uniform sampler2D last; // this pass's output for the last frame
uniform float memory;   // the share of that which stays, so that a foot may stand for a moment

const float STILL = 0.25, MOVING = 2.3; // in units of the speed below
const float SPEED = 1.2;                // nodes a frame
const float CAMERA_SHARE = 0.1;         // of its motion, that parallax adds to that

float saturated(float speed)
{
    return speed / (1.0 + speed);
}

vec4 shade(ivec2 pixel)
{
    load_nodes(motion);
    vec2 node = vec2(pixel), camera_motion = affine_offset(camera, node, 1.0 / texel);
    vec4 moved = at(motion, node);
    float speed = distance(moved.xy, camera_motion) / (SPEED + CAMERA_SHARE * length(camera_motion));
    float moves = smoothstep(saturated(STILL), saturated(MOVING), saturated(speed));
    moves = mix(moves, at(last, node + moved.xy).x, memory * moved.z);
    return vec4(moves);
}
