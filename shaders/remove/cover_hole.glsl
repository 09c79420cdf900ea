// The frame with its hole covered by a smooth blend of the colours around it, so that the flow
// cannot follow the object.
#include "remove/common.glsl"

uniform sampler2D frame, mask, around;

vec4 shade(ivec2 pixel)
{
    if (is_hole(mask, pixel))
        return vec4(mean_of(sample_cells(around, vec2(pixel), cell_side)), 1.0);
    return texelFetch(frame, pixel, 0);
}
