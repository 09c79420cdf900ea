// Subtracts the flicker from the styled frame, which makes it the weighted mean of itself and the
// prediction (rgb). Alpha is that mean's weight in frames. What has just come into view has no
// prediction, so it is corrected by the gain that its surroundings need.
#include "deflicker/common.glsl"

uniform sampler2D flicker;
uniform sampler2D broad, brightness; // the outputs of sum_flicker.glsl, after push-pull
uniform float memory;                // the share of the weight that is left after a frame
uniform bool is_blank;               // the frame has no weight, and is all prediction

const float BLACK = 20.0 * LEVEL; // in darker colours, flicker is more an offset than a gain
const float LEAST_WEIGHT = 0.01;  // frames

vec4 shade(ivec2 pixel)
{
    vec4 own = styled_at(pixel), measured = texelFetch(flicker, pixel, 0);
    vec4 around = sample_cells(broad, vec2(pixel), CELL);
    vec4 lit = sample_cells(brightness, vec2(pixel), CELL) + 1e-20;
    vec3 gained = around.rgb * (abs(own.rgb) + BLACK) / (lit.rgb + BLACK * lit.a);
    float share = share_of(measured.a), borrowed = max(around.a / lit.a - share, 0.0);
    if (is_blank) {
        share = measured.a / (measured.a + LEAST_WEIGHT);
        borrowed = 1.0 - share;
    }
    return vec4(own.rgb - share * measured.rgb - borrowed * gained,
                clamp(own.a, 0.0, 1.0) * (float(!is_blank) + memory * measured.a));
}
