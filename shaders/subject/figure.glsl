// The figure: what drawn lines enclose, or what stands before a plain backdrop, from 0 to 1.
#include "subject/units.glsl"

uniform sampler2D enclosure, difference;
uniform float least_barrier;
uniform bool has_backdrop;

float figure_at(ivec2 pixel)
{
    if (has_backdrop)
        return 0.5 + 0.5 * fetch_clamped(difference, pixel).x;
    return smoothstep(0.7, 1.3, fetch_clamped(enclosure, pixel).x / least_barrier);
}
