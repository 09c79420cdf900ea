// Sums how a cell's part of the margin differs from its fill. A large difference counts little,
// since it is the subject's fringe or something in front.
#include "remove/common.glsl"

uniform sampler2D frame, mask, joined;
uniform int channels;

const float HALF_BELIEF = 12.0 * LEVEL;
const float INNER_WEIGHT = 0.002; // draws the correction to 0 away from the rim

vec4 shade(ivec2 cell)
{
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < CELL_TAPS; tap++) {
        ivec2 pixel = cell_tap(cell, tap);
        vec2 marks = fetch_clamped(mask, pixel).rg;
        vec3 step = unpacked(fetch_clamped(frame, pixel), channels).rgb - fetch_clamped(joined, pixel).rgb;
        float belief = cauchy(squared(step) / 3.0, HALF_BELIEF);
        sum += marks.r > 0.5 ? vec4(0.0, 0.0, 0.0, INNER_WEIGHT) : marks.g * belief * belief * vec4(step, 1.0);
    }
    return sum;
}
