// Measures clutter: things that stand before a plain backdrop but outside the drawn outline.
// Output, by cell: the share that differs from the backdrop (x), and that of clutter (y).
#include "subject/figure.glsl"

const int TAPS = CELL / 2; // a side
const float FAINT = 0.2, CLEAR = 0.5; // differences from the backdrop, on a scale of 0 to 1

vec4 shade(ivec2 cell)
{
    vec2 sum = vec2(0.0);
    for (int i = 0; i < TAPS * TAPS; i++) {
        ivec2 pixel = cell * CELL + 2 * ivec2(i % TAPS, i / TAPS) + 1;
        float stands_out = 0.5 + 0.5 * fetch_clamped(difference, pixel).x;
        sum += vec2(stands_out, stands_out - figure_at(pixel).x) *
               smoothstep(FAINT, CLEAR, stands_out);
    }
    return vec4(sum / float(TAPS * TAPS), 0.0, 0.0);
}
