// The offsets after the search (xy) and the misfit that each is allowed (z). Where the search kept
// about the carried match, the carried fraction stands, so that paint glides instead of stepping.
// w: 1 for a searched node, -1 for a tracked one, and else 0.
// Second output, what is shown: in the band, the background's own paint comes back wherever the subject's
// rim does not cover it. The next frame carries the first, since a rim with no margin would wear away.
#include "paint/guide_error.glsl"
#include "paint/ownership.glsl"

uniform sampler2D field, sources, open_levels, offsets, verdicts;
uniform float subdivision;
uniform int radius; // of a patch, in nodes
uniform bool is_hatched;

const float SAME_SOURCE = 1.5; // points of the source
const float GROWTH = 1.5;     // of the misfit, before a node is searched again
const float SLACK = 0.4;      // a match that moved by one point draws its place just inside that point

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(field);
    vec2 node = vec2(pixel);
    vec4 start = at(sources, node);
    vec2 source = start.xy;
    bool is_searched = at(open_levels, node).x > 0.0;
    if (is_searched) {
        // A patch that hangs over the border cannot match its own place, so it follows one that fits.
        vec2 inner = vec2(clamp(pixel, ivec2(radius), textureSize(field, 0) - 1 - radius));
        source = at(field, inner).xy + subdivision * (node - inner);
        vec2 gap = start.xy - source;
        // The fractions are what bends a line, so hatching that is searched at every level drops them.
        bool is_straightened = is_hatched && at(open_levels, node).x == 1.0;
        if (max(abs(gap.x), abs(gap.y)) < SAME_SOURCE && !is_straightened)
            source += mix(gap, SLACK * sign(gap), greaterThan(abs(gap), vec2(0.5)));
    }
    source /= subdivision;
    vec4 resolved = vec4(source - node, is_searched ? GROWTH * guide_error(guides_at(node), source) : start.z, float(is_searched) - start.w);
    second = at(verdicts, node).z > 0.5 && !is_owned(source) ? vec4(at(offsets, node).xy, 0.0, -1.0) : resolved;
    return resolved;
}
