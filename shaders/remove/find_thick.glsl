// Marks what a drawn mask covers at least by half (x), and its erosion by a pixel (y). A wire or a
// scratch has no such core.
#include "common/sampling.glsl"

uniform sampler2D drawn;

vec4 shade(ivec2 pixel)
{
    float own = texelFetch(drawn, pixel, 0).r;
    float across = min(fetch_clamped(drawn, pixel + LEFT).r, fetch_clamped(drawn, pixel + RIGHT).r);
    float down = min(fetch_clamped(drawn, pixel + UP).r, fetch_clamped(drawn, pixel + DOWN).r);
    return vec4(own >= 0.5, min(own, min(across, down)) >= 0.5, 0.0, 0.0);
}
