// The matte of something to remove, where a missed part is worse than some background. It has all
// that may be the object, and whatever nearby moves with it against the camera.
// Output: the cover (x).
#include "subject/common.glsl"

uniform sampler2D widened; // the probability, dilated by the lasso's margin
uniform sampler2D motion;  // the flow, its consistency (z), and that with the colours' too (w)
uniform sampler2D camera;  // by cell: its motion (xy), and the object's share of the area (z)
uniform vec2 velocity;

const vec2 POSSIBLE = vec2(0.2, 0.4);  // probabilities
const vec2 MOVING = vec2(0.6, 1.0);    // log odds
const vec2 NEAR = vec2(0.005, 0.02);   // shares of the area
const vec2 FOLLOWED = vec2(0.3, 0.5);  // consistencies
const float MOTION_NOISE = 1.0;        // pixels

float ramp(vec2 ends, float value)
{
    return smoothstep(ends.x, ends.y, value);
}

vec4 shade(ivec2 pixel)
{
    vec4 moved = texelFetch(motion, pixel, 0), around = sample_cells(camera, vec2(pixel), CELL);
    float moving = distance_log_odds(distance(moved.xy, velocity), distance(moved.xy, around.xy),
                                     MOTION_NOISE);
    return vec4(max(ramp(POSSIBLE, texelFetch(widened, pixel, 0).x),
                    ramp(MOVING, moving) * ramp(NEAR, around.z) * ramp(FOLLOWED, moved.w)));
}
