// The mean square of a cell's detail layer, in the styled frame (x) and in the corrected one (y).
#include "deflicker/common.glsl"
#include "deflicker/detail.glsl"

uniform sampler2D corrected;

vec4 shade(ivec2 cell)
{
    vec2 sum = vec2(0.0);
    for (int tap = 0; tap < CELL_TAPS; tap++) {
        ivec2 pixel = min(staggered_tap(cell, tap), textureSize(corrected, 0) - 1);
        vec2 both = vec2(dot(unpacked(detail_at(styled, pixel), channels).rgb, LUMA),
                         dot(detail_at(corrected, pixel).rgb, LUMA));
        sum += both * both;
    }
    return vec4(sum / float(CELL_TAPS), 0.0, 0.0);
}
