// Resamples the key and premultiplies it. The points lie `spacing` pixels apart from `first` on,
// and each is the mean of four pixels that lie `tap_offset` from it each way.
#include "common/sampling.glsl"
#include "paint/alpha.glsl"

uniform sampler2D key;
uniform float first, spacing, tap_offset;

vec4 shade(ivec2 point)
{
    vec2 centre = first + spacing * vec2(point);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++)
        sum += premultiplied(fetch_clamped(
            key, ivec2(centre + tap_offset * vec2(2 * (i & 1) - 1, (i & 2) - 1) + 0.5)));
    return 0.25 * sum;
}
