// Motion is the camera's, a quadratic over the grid of cells, plus a drift.
#include "common/global_motion.glsl"
#include "remove/common.glsl"

uniform float tolerance; // drifts that differ by fewer pixels are one surface's

vec2 camera_at_pixel(ivec2 pixel, sampler2D cells)
{
    return camera_at((vec2(pixel) + 0.5) / float(cell_side) - 0.5, vec2(textureSize(cells, 0)));
}
