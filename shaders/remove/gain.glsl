// The change of lighting since the last frame.
#include "remove/common.glsl"

uniform sampler2D now, before; // the sums of measure_gain.glsl, after push-pull

const float BLACK = 4.0 * LEVEL; // keeps the ratio of dark colours steady

vec3 step_gain(ivec2 pixel)
{
    return (mean_of(sample_cells(now, vec2(pixel), cell_side)) + BLACK) /
           (mean_of(sample_cells(before, vec2(pixel), cell_side)) + BLACK);
}
