// How the style responds to the footage's luma in a cell, as the terms of a linear regression: the
// covariance of the styled colour with that luma (rgb), and the variance of the luma (a).
#include "deflicker/common.glsl"

uniform sampler2D frame;

vec4 shade(ivec2 cell)
{
    vec4 mean = vec4(0.0), product = vec4(0.0);
    for (int tap = 0; tap < CELL_TAPS; tap++) {
        ivec2 pixel = staggered_tap(cell, tap);
        vec4 both = vec4(styled_at(pixel).rgb, dot(fetch_clamped(frame, pixel).rgb, LUMA));
        mean += both / float(CELL_TAPS);
        product += both * both.a / float(CELL_TAPS);
    }
    return product - mean * mean.a;
}
