// Shrinks a frame by a box filter of `scale` by `scale` pixels, into an opponent colour space in
// which distances tell surfaces apart better than in RGB.
// Output: lightness (x), and two opponent colours about 0.5 (yz). Second output: the mean RGB.
#include "common/sampling.glsl"

uniform sampler2D frame;
uniform int scale;

// By columns. Colour counts for more than lightness, which shading changes.
const mat3 OPPONENTS = 0.86 * mat3(0.3, 1.2, -0.5, 0.5, -1.2, -0.5, 0.2, 0.0, 1.0);
const float SHADOW_OFFSET = 0.02; // keeps the root from amplifying noise in black

vec4 shade(ivec2 pixel, out vec4 second)
{
    vec3 sum = vec3(0.0);
    for (int y = 0; y < scale; y++)
        for (int x = 0; x < scale; x++)
            sum += clamp(fetch_clamped(frame, pixel * scale + ivec2(x, y)).rgb, 0.0, 1.0);
    vec3 mean = sum / float(scale * scale);
    second = vec4(mean, 1.0);
    vec3 lifted = 0.5 * (mean + sqrt(mean + SHADOW_OFFSET)); // opens up the shadows
    return vec4(OPPONENTS * lifted + vec3(0.0, 0.5, 0.5), 1.0);
}
