// Carries the gain from each place's kept frame to this one, through the change of light around.
#include "remove/common.glsl"

uniform sampler2D drifts, last_places, gain;
uniform sampler2D now, before; // the sums of light.glsl, spread
uniform float renewed;

const float BLACK = 4.0 * LEVEL;

vec4 shade(ivec2 pixel)
{
    ivec2 last = pixel_near(vec2(pixel) + texelFetch(drifts, pixel, 0).zw);
    float kept = fetch_clamped(last_places, last).z;
    vec3 carried = kept == THIS_FRAME || kept == renewed ? vec3(1.0) : fetch_clamped(gain, last).rgb;
    return vec4(carried * (mean_of(sample_cells(now, vec2(pixel), cell_side)) + BLACK) /
                    (mean_of(sample_cells(before, vec2(pixel), cell_side)) + BLACK),
                1.0);
}
