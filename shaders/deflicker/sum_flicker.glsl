// Weighted sums over a cell, for push-pull. A pixel's weight is that of its prediction.
// Output: the flicker (rgb), and the prediction's share in the corrected colour (a).
// Second output: the styled colour (rgb), and the weight itself (a).
#include "deflicker/common.glsl"

uniform sampler2D flicker;

vec4 shade(ivec2 cell, out vec4 second)
{
    vec4 sum = vec4(0.0);
    second = vec4(0.0);
    for (int tap = 0; tap < CELL_TAPS; tap++) {
        ivec2 pixel = staggered_tap(cell, tap);
        vec4 own = fetch_clamped(flicker, pixel);
        sum += own.a * vec4(own.rgb, share_of(own.a));
        second += own.a * vec4(abs(styled_at(pixel).rgb), 1.0);
    }
    return sum;
}
