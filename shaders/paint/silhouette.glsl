// The second half of the distance transform, which gives the silhouette: the signed distance from
// the outline, positive outside. Its unit is the band, the widest rim that the subject may have.
// Second output: the mask guide, which mixes that with the matte, so that a grey mask still counts.
#include "paint/crossing.glsl"

uniform sampler2D rows;      // from row_distance.glsl
uniform int reach;           // nodes
uniform float band;          // nodes
uniform float most_distance; // bands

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
    float cover = at(rows, node).y,
          distance = min(nearest / band, most_distance) * (cover < 0.5 ? 1.0 : -1.0);
    second = vec4(mix(0.5 - 0.5 * clamp(distance, -1.0, 1.0), cover, MATTE_SHARE));
    return vec4(distance);
}
