// One statistic of the mosaic or the cross-fade, from a grid of samples in one cell of the frame.
#include "paint/sides.glsl"
#include "paint/statistics.glsl"

const int SAMPLES = 8; // each way

vec4 shade(ivec2 texel)
{
    int statistic = texel.x / CELLS;
    ivec2 first = ivec2(texel.x % CELLS, texel.y) * SAMPLES;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        ivec2 index = first + ivec2(i % SAMPLES, i / SAMPLES);
        sides at = sides_at((2 * index + 1) * textureSize(choice, 0) / (2 * CELLS * SAMPLES));
        vec4 colour = statistic < FADE_MEAN ? mosaic(at) : cross_fade(at);
        sum += statistic == MOSAIC_SQUARE || statistic == FADE_SQUARE ? colour * colour : colour;
    }
    return sum / float(SAMPLES * SAMPLES);
}
