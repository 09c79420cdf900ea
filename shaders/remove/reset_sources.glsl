// The source map before anything is carried into the hole: unknown there, and visible elsewhere.
// Second output: the motion texture, with the nearest surface's motion.
#include "remove/motion.glsl"
#include "remove/sources.glsl"

uniform sampler2D mask, residuals;

vec4 shade(ivec2 pixel, out vec4 second)
{
    Motions motions = motions_at(residuals, pixel);
    second = motion_texel(motions.nearest, motions);
    return source_texel(is_hole(mask, pixel) ? UNKNOWN : shown_source(mask, pixel));
}
