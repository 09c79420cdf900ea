// The gain (rgb) that takes a pixel's source from its reference's lighting to this frame's: the
// last gain, carried along the motion, times the change in the surroundings since the last frame.
#include "remove/sources.glsl"

uniform sampler2D motion, last_sources, last_gain;
uniform sampler2D now, before; // the sums of measure_gain.glsl, after push-pull

const float BLACK = 4.0 * LEVEL; // keeps the ratio of dark colours steady

vec4 shade(ivec2 pixel)
{
    ivec2 last = pixel_near(vec2(pixel) + texelFetch(motion, pixel, 0).zw);
    bool starts_anew = moves_to_last_picture(source_at(last_sources, last));
    vec3 carried = starts_anew ? vec3(1.0) : fetch_clamped(last_gain, last).rgb;
    return vec4(carried * (mean_of(sample_cells(now, vec2(pixel), cell_side)) + BLACK) /
                    (mean_of(sample_cells(before, vec2(pixel), cell_side)) + BLACK),
                1.0);
}
