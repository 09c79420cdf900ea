// The source map before anything is carried into the hole: unknown there, and visible elsewhere.
// Second output: the motion texture, with the nearest surface's residual.
#include "remove/motion.glsl"
#include "remove/sources.glsl"

uniform sampler2D mask, residuals;

vec4 shade(ivec2 pixel, out vec4 second)
{
    vec2 residual = sample_cells(residuals, vec2(pixel), cell_side).zw;
    second = vec4(residual, camera_at_pixel(pixel, residuals) + residual);
    return source_texel(is_hole(mask, pixel) ? UNKNOWN : shown_source(mask, pixel));
}
