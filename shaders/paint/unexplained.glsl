// For each region, the share of its pixels that neither key's tracking explains.
#include "paint/error.glsl"

uniform sampler2D error, later_error;
uniform int regions; // a side

const int SIDE = 8;

vec4 shade(ivec2 region)
{
    float count = 0.0, limit = encode_error(UNTRACKED_ERROR);
    for (int i = 0; i < SIDE * SIDE; i++) {
        vec2 point = (vec2(region * SIDE + ivec2(i % SIDE, i / SIDE)) + 0.5) / float(regions * SIDE);
        count += step(limit, min(textureLod(error, point, 0.0).r, textureLod(later_error, point, 0.0).r));
    }
    return vec4(count / float(SIDE * SIDE));
}
