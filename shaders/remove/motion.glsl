// Motion leads from a pixel to its place in the last frame. The background's is the camera's, a
// quadratic over the grid of cells, plus a residual for parallax. A mover is a surface in front of
// the background, with a motion of its own on top of that.
// A motion texture holds a pixel's own motion (xy), which is 0 for the background, and its whole
// motion (zw), in pixels.
#include "common/global_motion.glsl"
#include "remove/common.glsl"

uniform float tolerance; // pixels: residuals that differ by less belong to one surface

const float LEAST_OWN = 0.75; // tolerances, of a mover's own motion

struct Motions {
    vec2 background; // whole
    vec2 nearest;    // the own motion of the nearest surface
};

vec2 camera_at_pixel(ivec2 pixel, sampler2D cells)
{
    return camera_at((vec2(pixel) + 0.5) / float(cell_side) - 0.5, vec2(textureSize(cells, 0)));
}

// `residuals` is the output of complete_flow.glsl.
Motions motions_at(sampler2D residuals, ivec2 pixel)
{
    vec4 both = sample_cells(residuals, vec2(pixel), cell_side);
    return Motions(camera_at_pixel(pixel, residuals) + both.xy, both.zw - both.xy);
}

// The side of the grid on which movers are outlined.
int half_cell()
{
    return cell_side / 2;
}

bool is_mover(vec2 own)
{
    return length(own) > LEAST_OWN * tolerance;
}

vec4 motion_texel(vec2 own, Motions motions)
{
    own *= float(is_mover(own));
    return vec4(own, motions.background + own);
}
