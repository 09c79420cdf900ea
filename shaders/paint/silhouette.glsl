// The second half of the distance transform, which gives the silhouette: the signed distance from the
// outline, positive outside. Its unit is the band, the widest rim in which paint may be the subject's.
// Second output: that as a guide. The matte has a part in it, so that a grey mask still counts.
#include "paint/crossing.glsl"

uniform sampler2D rows; // from row_distance.glsl
uniform int reach;      // nodes
uniform float band;     // nodes

const float MOST_DISTANCE = 1.2;
const float MATTE_SHARE = 0.15;

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(rows);
    vec2 node = vec2(pixel);
    float end = float(reach), nearest = end, before = at(rows, node - vec2(0.0, end)).y;
    for (float y = 1.0 - end; y <= end; y++) {
        vec2 row = at(rows, node + vec2(0.0, y)).xy;
        nearest = min(nearest, min(length(vec2(row.x, y)), distance_to_crossing(y, before, row.y)));
        before = row.y;
    }
    float cover = at(rows, node).y, distance = min(nearest / band, MOST_DISTANCE) * (cover < 0.5 ? 1.0 : -1.0);
    second = vec4(mix(0.5 - 0.5 * clamp(distance, -1.0, 1.0), cover, MATTE_SHARE));
    return vec4(distance);
}
