// A piece is a part of the NNF that shows one unbroken part of the key. Pieces meet at seams.
#include "track/nodes.glsl"

// The square of nodes that shapes a seam. Finer nodes need a larger one, or seams would be ragged.
#ifdef FINE_NODES
const int SEAM_SIDE = 5;
#else
const int SEAM_SIDE = 3;
#endif
const int SEAM_NODES = SEAM_SIDE * SEAM_SIDE, MIDDLE_NODE = SEAM_NODES / 2;

// Whether two nodes `apart` from each other show one piece of paint, bent a little at most. This is
// stricter than continues(), since the search's matches also lie close together by chance.
bool is_one_piece(vec2 offset, vec2 other, vec2 apart)
{
    const float MOST_BEND = 0.9; // change of offset for each node of distance
    vec2 bend = other - offset;
    return dot(bend, bend) <= MOST_BEND * MOST_BEND * dot(apart, apart);
}

// Interpolates an NNF among the nodes that are in the same piece as `node`.
vec4 sample_piece(sampler2D field, vec2 position, vec2 node)
{
    vec2 corner = floor(position), rest = position - corner;
    vec4 own = at(field, node), change = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 tap = vec2(i & 1, i >> 1), share = mix(1.0 - rest, rest, tap);
        vec4 other = at(field, corner + tap);
        change += is_one_piece(own.xy, other.xy, corner + tap - node)
                      ? share.x * share.y * (other - own)
                      : vec4(0.0);
    }
    return own + change;
}
