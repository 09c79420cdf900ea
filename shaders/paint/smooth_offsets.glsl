// Evens out the search's whole steps among the neighbours that continue them, so that a line bends
// where it would jog. w becomes 1 beside a seam, and else 0.
#include "paint/piece.glsl"

uniform sampler2D resolved; // w is 1 for a searched node, and -1 for a tracked one

vec4 shade(ivec2 pixel)
{
    load_nodes(resolved);
    vec2 node = vec2(pixel);
    vec4 own = at(resolved, node);
    vec3 sum = vec3(0.0, 0.0, 1.0);
    for (int i = 0; i < SEAM_NODES - 1; i++) {
        vec2 tap = square_tap(i + i / MIDDLE_NODE, SEAM_SIDE);
        vec4 other = at(resolved, node + tap);
        bool joins = max(own.w, other.w) < 0.0 ? continues(own.xy, other.xy, tap) : is_one_piece(own.xy, other.xy, tap);
        sum += joins ? vec3(other.xy - own.xy, 1.0) : vec3(0.0);
    }
    return vec4(own.xy + max(own.w, 0.0) * sum.xy / sum.z, own.z, float(sum.z < float(SEAM_NODES) - 0.5));
}
