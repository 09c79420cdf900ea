// Averages `scale` by `scale` pixels of a frame, and gives them as lightness and two opponent
// colours, in which like things lie close. Second output: the plain average.
#include "common/sampling.glsl"

uniform sampler2D frame;
uniform int scale;

// By columns. Colour counts for more than lightness, which shading changes.
const mat3 OPPONENTS = 0.86 * mat3(0.3, 1.2, -0.5, 0.5, -1.2, -0.5, 0.2, 0.0, 1.0);

vec4 shade(ivec2 pixel, out vec4 second)
{
    vec3 sum = vec3(0.0);
    for (int y = 0; y < scale; y++)
        for (int x = 0; x < scale; x++)
            sum += clamp(fetch_clamped(frame, pixel * scale + ivec2(x, y)).rgb, 0.0, 1.0);
    vec3 mean = sum / float(scale * scale);
    second = vec4(mean, 1.0);
    vec3 lifted = 0.5 * (mean + sqrt(mean + 0.02)); // opens up the shadows
    return vec4(OPPONENTS * lifted + vec3(0.0, 0.5, 0.5), 1.0);
}
