// A cell's means: of the motion that stands out (x), of any motion in the figure (y), of the
// figure (z) and of the enclosure (w).
#include "subject/figure.glsl"

uniform sampler2D evidence; // of any size

const int TAPS = CELL / 2; // a side

vec4 shade(ivec2 cell)
{
    vec2 size = vec2(textureSize(enclosure, 0));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < TAPS * TAPS; i++) {
        ivec2 pixel = cell * CELL + 2 * ivec2(i % TAPS, i / TAPS) + 1;
        vec2 moves = max(textureLod(evidence, (vec2(pixel) + 0.5) / size, 0.0).xy, 0.0);
        float figure = figure_at(pixel);
        sum += vec4(moves.x, moves.y * figure, figure, fetch_clamped(enclosure, pixel).x);
    }
    return sum / float(TAPS * TAPS);
}
