// Turns the search's matches into offsets. Where a match stayed near its start, the start's
// fraction of a point is kept, so that paint moves smoothly and not in steps.
// xy: the offset. z: the budget of guide error. w: its origin: tracked, advected or searched.
// Second output, the NNF that is rendered: the same, but in the band the background's paint shows
// wherever the rim does not cover it. The first is the one that is carried to the next frame, since
// a rim with no margin would wear away.
#include "paint/guide_error.glsl"
#include "paint/nnf.glsl"
#include "paint/ownership.glsl"

uniform sampler2D field, sources, open_levels, offsets, verdicts;
uniform float subdivision;
uniform int radius; // of a patch, in nodes
uniform bool is_hatched;

const float SAME_SOURCE = 1.5; // points of the source
const float GROWTH = 1.5;      // the budget over the guide error of a new match
const float SLACK = 0.4;       // points: how near a match that moved by one stays to its start

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(field);
    vec2 node = vec2(pixel);
    vec4 start = at(sources, node);
    vec2 source = start.xy;
    bool is_searched = at(open_levels, node).x > 0.0;
    if (is_searched) {
        // A patch that hangs over the border has no true match, so it follows one that fits.
        vec2 inner = vec2(clamp(pixel, ivec2(radius), textureSize(field, 0) - 1 - radius));
        source = at(field, inner).xy + subdivision * (node - inner);
        vec2 gap = start.xy - source;
        // Fractions bend a line, so hatching that is searched at every level drops them.
        bool is_straightened = is_hatched && at(open_levels, node).x == 1.0;
        if (max(abs(gap.x), abs(gap.y)) < SAME_SOURCE && !is_straightened)
            source += mix(gap, SLACK * sign(gap), greaterThan(abs(gap), vec2(0.5)));
    }
    source /= subdivision;
    float budget = is_searched ? GROWTH * guide_error(guides_at(node), source) : start.z;
    float origin = is_searched      ? ORIGIN_SEARCHED
                   : is_held(start) ? ORIGIN_TRACKED
                                    : ORIGIN_ADVECTED;
    vec4 resolved = vec4(source - node, budget, origin);
    second = at(verdicts, node).z > 0.5 && !is_owned(source)
                 ? vec4(at(offsets, node).xy, 0.0, ORIGIN_TRACKED)
                 : resolved;
    return resolved;
}
