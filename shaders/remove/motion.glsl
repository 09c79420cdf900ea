// Motion is the camera's, a quadratic over the grid of cells, plus a residual. A motion texture
// holds a pixel's residual (xy) and its whole motion to the last frame (zw), in pixels.
#include "common/global_motion.glsl"
#include "remove/common.glsl"

uniform float tolerance; // pixels: residuals that differ by less belong to one surface

vec2 camera_at_pixel(ivec2 pixel, sampler2D cells)
{
    return camera_at((vec2(pixel) + 0.5) / float(cell_side) - 0.5, vec2(textureSize(cells, 0)));
}
