// Sums up how well the figure agrees with the motion, for the host. Lines are left out, since a
// line with a gap encloses only itself.
// Output, by cell: the means of the salient motion outside the figure (x), of any motion inside it
// (y) and of the figure itself (z), and the least enclosure (w).
#include "subject/figure.glsl"

uniform sampler2D evidence; // of any size: of salient motion (x), and of any motion (y)

const int TAPS = CELL / 2; // a side

vec4 shade(ivec2 cell)
{
    ivec2 size = textureSize(enclosure, 0);
    vec3 sum = vec3(0.0);
    float least = 1.0;
    for (int i = 0; i < TAPS * TAPS; i++) {
        ivec2 pixel = cell * CELL + 2 * ivec2(i % TAPS, i / TAPS) + 1;
        vec2 moves = max(sample_over(evidence, pixel, size).xy, 0.0);
        moves.x *= moves.x; // faint parallax over a wide area must not outweigh a small figure
        vec3 figure = figure_at(pixel);
        sum += (1.0 - figure.y) * vec3(moves * vec2(1.0 - figure.x, figure.x), figure.x);
        least = min(least, fetch_clamped(enclosure, pixel).x);
    }
    return vec4(sum / float(TAPS * TAPS), least);
}
