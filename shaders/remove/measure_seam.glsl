// In the hole's margin both the frame and the fill show background. This sums their difference over
// a cell (rgb), with its weight (a). A large difference counts little, since it is the object's
// fringe or something in front.
#include "remove/common.glsl"

uniform sampler2D frame, mask, blended;
uniform int channels;

const float INNER_WEIGHT = 0.002; // of a removed pixel, which draws the correction to 0

vec4 shade(ivec2 cell)
{
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < CELL_TAPS; tap++) {
        ivec2 pixel = stratified_tap(cell, tap);
        vec4 marks = fetch_clamped(mask, pixel);
        vec3 filmed = unpacked(fetch_clamped(frame, pixel), channels).rgb;
        vec3 difference = filmed - fetch_clamped(blended, pixel).rgb;
        float weight = cauchy(squared(difference) / 3.0, COLOUR_SCALE);
        sum += marks.r > 0.5 ? vec4(0.0, 0.0, 0.0, INNER_WEIGHT)
                             : marks.g * (1.0 - marks.a) * weight * weight * vec4(difference, 1.0);
    }
    return sum;
}
