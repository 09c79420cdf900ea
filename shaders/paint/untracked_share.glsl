// For each region, the share of its pixels that neither key's tracking explains. With ALPHA, the
// channel of `painted` that holds it, only paint counts, and the regions' mean is a share of the paint.
#include "paint/error_code.glsl"

uniform sampler2D error, later_error;
uniform int zones; // a side

const int SIDE = 8;

#ifdef ALPHA
uniform sampler2D painted;

float cover_at(vec2 point)
{
    return clamp(textureLod(painted, point, 0.0)[ALPHA], 0.0, 1.0);
}

float mean_cover()
{
    int side = zones * SIDE;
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
    float count = 0.0, limit = encode_error(UNTRACKED_ERROR);
    for (int i = 0; i < SIDE * SIDE; i++) {
        vec2 point = (vec2(zone * SIDE + ivec2(i % SIDE, i / SIDE)) + 0.5) / float(zones * SIDE);
        count += cover_at(point) * step(limit, min(textureLod(error, point, 0.0).r, textureLod(later_error, point, 0.0).r));
    }
    return vec4(count / float(SIDE * SIDE) / mean_cover());
}
