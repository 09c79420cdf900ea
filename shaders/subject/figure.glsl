// The figure: what drawn lines enclose, or what stands before a plain backdrop, from 0 to 1.
#include "subject/units.glsl"

uniform sampler2D enclosure, difference;
uniform float least_barrier;
uniform bool has_backdrop, is_all_plain;

float figure_at(ivec2 pixel)
{
    float stands_out = has_backdrop ? 0.5 + 0.5 * fetch_clamped(difference, pixel).x : 1.0;
    float is_enclosed = smoothstep(0.7, 1.3, fetch_clamped(enclosure, pixel).x / least_barrier);
    return is_all_plain ? stands_out : min(stands_out, is_enclosed);
}
