// Places for a hole of which nothing is known. Second output: what carry.glsl gives outside it.
#include "remove/motion.glsl"

uniform sampler2D mask, fields;

vec4 shade(ivec2 pixel, out vec4 second)
{
    vec2 drift = sample_cells(fields, vec2(pixel), cell_side).zw;
    second = vec4(drift, camera_at_pixel(pixel, fields) + drift);
    return vec4(0.0, 0.0, THIS_FRAME, is_hole(mask, pixel) ? UNKNOWN : 0.0);
}
