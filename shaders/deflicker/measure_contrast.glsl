// The energy of a cell's fine detail in the styled frame (x) and in the steadied one (y).
#include "deflicker/common.glsl"
#include "deflicker/detail.glsl"

uniform sampler2D steady;

vec4 shade(ivec2 cell)
{
    vec2 sum = vec2(0.0);
    for (int tap = 0; tap < CELL_TAPS; tap++) {
        ivec2 pixel = min(cell_tap(cell, tap), textureSize(steady, 0) - 1);
        vec2 both = vec2(dot(unpacked(detail_at(styled, pixel), channels).rgb, LUMA),
                         dot(detail_at(steady, pixel).rgb, LUMA));
        sum += both * both;
    }
    return vec4(sum / float(CELL_TAPS), 0.0, 0.0);
}
