// Motion is the camera's, a quadratic over the grid of cells, plus a drift.
#include "remove/common.glsl"

uniform vec2 camera[6]; // as subject_camera
uniform float tolerance; // drifts that differ by fewer pixels are one surface's

vec2 camera_at(vec2 cell, vec2 size)
{
    vec2 at = (cell + 0.5 - 0.5 * size) / max(size.x, size.y);
    return camera[0] + at.x * (camera[1] + at.x * camera[3] + at.y * camera[4]) +
           at.y * (camera[2] + at.y * camera[5]);
}

vec2 camera_at_pixel(ivec2 pixel, sampler2D cells)
{
    return camera_at((vec2(pixel) + 0.5) / float(cell_side) - 0.5, vec2(textureSize(cells, 0)));
}
