// The gain (texel 0) and offset (texel 1) that give the cross-fade the mosaic's contrast, about
// its own mean. Alpha is left alone.
#include "paint/alpha.glsl"
#include "paint/statistics.glsl"

uniform sampler2D cells;

const float FLAT_VARIANCE = 1e-4;
const float MOST_GAIN = 1.4142; // what two unrelated pictures lose when mixed half and half

vec4 total(int statistic)
{
    vec4 sum = vec4(0.0);
    for (int i = 0; i < CELLS * CELLS; i++)
        sum += texelFetch(cells, ivec2(statistic * CELLS + i % CELLS, i / CELLS), 0);
    return sum / float(CELLS * CELLS);
}

vec4 variance(vec4 mean, vec4 square)
{
    return max(square - mean * mean, 0.0) + FLAT_VARIANCE;
}

vec4 shade(ivec2 texel)
{
    vec4 mean = total(FADE_MEAN);
    vec4 ratio = variance(total(MOSAIC_MEAN), total(MOSAIC_SQUARE)) /
                 variance(mean, total(FADE_SQUARE));
    vec4 gain = mix(clamp(sqrt(ratio), 1.0, MOST_GAIN), vec4(1.0), is_alpha());
    return texel.x == 0 ? gain : mean * (1.0 - gain);
}
