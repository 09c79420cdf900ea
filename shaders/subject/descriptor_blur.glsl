// Blurs the colours by about a pixel, so that patch descriptors tolerate small shifts.
// Output: the blurred colour (rgb), and the roughness (a): the lightness that the blur took out.
#include "common/sampling.glsl"

uniform sampler2D colour;

const float SPACING_PIXELS = 1.4;
const float ROUGHNESS_GAIN = 5.0;

vec4 shade(ivec2 pixel)
{
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 9; i++)
        sum += sample_at(colour, vec2(pixel) + SPACING_PIXELS * square_tap(i, 3)).rgb;
    vec3 mean = sum / 9.0;
    return vec4(mean, ROUGHNESS_GAIN * abs(texelFetch(colour, pixel, 0).x - mean.x));
}
