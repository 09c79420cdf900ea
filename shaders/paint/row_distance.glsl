// The first half of a separable Euclidean distance transform.
// x: the distance along the row to the matte's outline, to a fraction of a node. y: the matte.
#include "paint/crossing.glsl"

uniform sampler2D matte;
uniform int reach; // nodes

vec4 shade(ivec2 pixel)
{
    load_nodes(matte);
    vec2 node = vec2(pixel);
    float end = float(reach), nearest = end, before = at(matte, node - vec2(end, 0.0)).x;
    for (float x = 1.0 - end; x <= end; x++) {
        float cover = at(matte, node + vec2(x, 0.0)).x;
        nearest = min(nearest, distance_to_crossing(x, before, cover));
        before = cover;
    }
    return vec4(nearest, at(matte, node).x, 0.0, 0.0);
}
