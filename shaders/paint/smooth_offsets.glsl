// The search finds matches in whole steps. This averages each searched offset with its neighbours
// in the same piece, so that a line bends where it would have a step, and marks the seams.
// xy: the offset. z: the budget of guide error, unchanged. w: 1 beside a seam, and else 0.
#include "paint/nnf.glsl"
#include "paint/piece.glsl"

uniform sampler2D resolved; // from resolve_matches.glsl

vec4 shade(ivec2 pixel)
{
    load_nodes(resolved);
    vec2 node = vec2(pixel);
    vec4 own = at(resolved, node);
    vec3 sum = vec3(0.0, 0.0, 1.0);
    for (int i = 0; i < SEAM_NODES - 1; i++) {
        vec2 tap = square_tap(i + i / MIDDLE_NODE, SEAM_SIDE);
        vec4 other = at(resolved, node + tap);
        bool joins = was_tracked(own) && was_tracked(other) ? continues(own.xy, other.xy, tap)
                                                            : is_one_piece(own.xy, other.xy, tap);
        sum += joins ? vec3(other.xy - own.xy, 1.0) : vec3(0.0);
    }
    return vec4(own.xy + float(was_searched(own)) * sum.xy / sum.z, own.z,
                float(sum.z < float(SEAM_NODES) - 0.5));
}
