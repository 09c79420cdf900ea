// Sums up a cell, each pixel by its worth in frames: its flicker, and the prediction's share.
// Second output: the styled colour, and the worth itself.
#include "deflicker/common.glsl"

uniform sampler2D flicker;

vec4 shade(ivec2 cell, out vec4 second)
{
    vec4 sum = vec4(0.0);
    second = vec4(0.0);
    for (int tap = 0; tap < CELL_TAPS; tap++) {
        ivec2 pixel = cell_tap(cell, tap);
        vec4 own = fetch_clamped(flicker, pixel);
        sum += own.a * vec4(own.rgb, share_of(own.a));
        second += own.a * vec4(abs(styled_at(pixel).rgb), 1.0);
    }
    return sum;
}
