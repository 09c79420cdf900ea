// The share of each zone's pixels that neither key tracks, for the note on where a key is missing.
// With ALPHA, the channel of `painted` that holds it, only paint counts, and the mean of all zones
// is a share of the paint.
#include "paint/error_code.glsl"

uniform sampler2D error, later_error;
uniform int zones, samples; // along a side of the frame, and of a zone

#ifdef ALPHA
uniform sampler2D painted;

float cover_at(vec2 point)
{
    return clamp(textureLod(painted, point, 0.0)[ALPHA], 0.0, 1.0);
}

float mean_cover()
{
    int side = zones * samples;
    float sum = 0.0;
    for (int i = 0; i < side * side; i++)
        sum += cover_at((vec2(i % side, i / side) + 0.5) / float(side));
    return max(sum, 1.0) / float(side * side);
}
#else
#define cover_at(point) 1.0
#define mean_cover() 1.0
#endif

vec4 shade(ivec2 zone)
{
    float count = 0.0;
    for (int i = 0; i < samples * samples; i++) {
        vec2 point =
            (vec2(zone * samples + ivec2(i % samples, i / samples)) + 0.5) / float(zones * samples);
        float code = min(textureLod(error, point, 0.0).r, textureLod(later_error, point, 0.0).r);
        count += cover_at(point) * float(is_untracked(code));
    }
    return vec4(count / float(samples * samples) / mean_cover());
}
