// Sums a cell's colours outside the hole (rgb) and counts them (a), for push-pull to interpolate.
#include "remove/common.glsl"

uniform sampler2D frame, mask;

vec4 shade(ivec2 cell)
{
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < CELL_TAPS; tap++) {
        ivec2 pixel = stratified_tap(cell, tap);
        sum += is_hole(mask, pixel) ? vec4(0.0) : vec4(fetch_clamped(frame, pixel).rgb, 1.0);
    }
    return sum;
}
