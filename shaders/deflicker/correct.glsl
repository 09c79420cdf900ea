// Takes the flicker off the styled frame. What has just come into view has no past of its own, so
// it takes the broad change of gain of its surroundings. Alpha is the result's worth in frames.
#include "deflicker/common.glsl"

uniform sampler2D flicker;
uniform sampler2D broad, brightness; // the survey's outputs, spread
uniform float memory;                // the share of its worth that a frame hands on
uniform bool is_blank;               // so it is worth nothing, and is all prediction

const float BLACK = 20.0 * LEVEL; // in darker colours, flicker is more an offset than a gain
const float FAINT_WORTH = 0.01;   // frames

vec4 shade(ivec2 pixel)
{
    vec4 own = styled_at(pixel), measured = texelFetch(flicker, pixel, 0);
    vec4 around = sample_cells(broad, vec2(pixel), CELL);
    vec4 lit = sample_cells(brightness, vec2(pixel), CELL) + 1e-20;
    vec3 gained = around.rgb * (abs(own.rgb) + BLACK) / (lit.rgb + BLACK * lit.a);
    float share = share_of(measured.a), borrowed = max(around.a / lit.a - share, 0.0);
    if (is_blank) {
        share = measured.a / (measured.a + FAINT_WORTH);
        borrowed = 1.0 - share;
    }
    return vec4(own.rgb - share * measured.rgb - borrowed * gained,
                clamp(own.a, 0.0, 1.0) * (float(!is_blank) + memory * measured.a));
}
