// White is at rest. Hue is the direction: red to the right, then clockwise through green and blue.
#include "inspect/view.glsl"

uniform vec2 range; // x: a large motion, in pixels

const float TURN = 6.28318531;

vec4 shade(ivec2 pixel)
{
    vec2 motion = value_under(pixel).xy;
    float speed = length(motion);
    if (!is_finite(speed))
        return NOT_A_NUMBER;
    float direction = speed > 0.0 ? atan(motion.y, motion.x) : 0.0;
    vec3 hue = clamp(0.5 + cos(direction - TURN * vec3(0.0, 1.0, 2.0) / 3.0), 0.0, 1.0);
    return vec4(mix(vec3(1.0), hue, speed / (speed + 0.25 * range.x)), 1.0);
}
