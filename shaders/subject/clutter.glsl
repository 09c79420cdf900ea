// A cell's share that stands before a plain backdrop (x), and that does so outside the figure (y).
#include "subject/figure.glsl"

const int TAPS = CELL / 2; // a side

vec4 shade(ivec2 cell)
{
    vec2 sum = vec2(0.0);
    for (int i = 0; i < TAPS * TAPS; i++) {
        ivec2 pixel = cell * CELL + 2 * ivec2(i % TAPS, i / TAPS) + 1;
        float stands_out = 0.5 + 0.5 * fetch_clamped(difference, pixel).x;
        sum += vec2(stands_out, stands_out - figure_at(pixel).x) * smoothstep(0.2, 0.5, stands_out);
    }
    return vec4(sum / float(TAPS * TAPS), 0.0, 0.0);
}
