// While the camera is still, sets the background's motion to rest wherever that explains the frames
// as well as the flow does. Flat areas would otherwise get the nearest motion, often a subject's.
// The channels are those of the motion: the flow (xy) and its validity (z and w).
#include "track/affine.glsl"
#include "track/nodes.glsl"

uniform sampler2D motion, camera, stillness, subject;
uniform sampler2D grey, last_grey; // sampled linearly

const float TIE = 1.2;                    // a ratio of squared differences
const float NOISE = 1.0, UNCHANGED = 4.0; // grey levels

vec4 shade(ivec2 pixel)
{
    load_nodes(motion);
    vec2 node = vec2(pixel);
    vec4 own = at(motion, node);
    vec2 camera_motion = affine_offset(camera, node, 1.0 / texel) * (1.0 - at(stillness, node).x);
    vec2 squares = vec2(0.0);
    for (int i = 0; i < 9; i += 2) {
        vec2 tap = node + 2.0 * square_tap(i, 3);
        vec2 change = at(grey, tap).x -
                      vec2(at(last_grey, tap + own.xy).x, at(last_grey, tap + camera_motion).x);
        squares += 0.2 * change * change;
    }
    bool follows_camera =
        squares.y <= min(TIE * squares.x + NOISE * NOISE, UNCHANGED * UNCHANGED) &&
        at(subject, node).x < 0.5 && is_on_grid(node + camera_motion) &&
        at(stillness, node).x > 0.0;
    return follows_camera ? vec4(camera_motion, 1.0, 1.0) : own;
}
