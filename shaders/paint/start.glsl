// Where the search starts (xy): the tracked place where that is trusted, and else the carried one.
// z: its error, in squared grey levels. w: by how much that exceeds what the node is allowed.
// Second output: the position guide, from 0 to 1 along the longer side.
#include "paint/error.glsl"
#include "paint/misfit.glsl"
#include "paint/tracked.glsl"

uniform sampler2D carried, anchors, motion;

const float MOST_STRETCH = 2.5, SMEAR_ERROR = 500.0;

bool is_smeared(vec2 node)
{
    const float REACH = 2.0;
    vec2 own = at(carried, node).xy;
    vec2 across = at(carried, node + vec2(REACH, 0.0)).xy + vec2(REACH, 0.0) - own;
    vec2 down = at(carried, node + vec2(0.0, REACH)).xy + vec2(0.0, REACH) - own;
    return min(length(across), length(down)) < REACH / MOST_STRETCH;
}

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(tracked);
    vec2 node = vec2(pixel);
    vec2 own = at(tracked, node).xy;
    second = vec4((node + own) * min(texel.x, texel.y), 0.0, 0.0);
    if (is_tracked(node))
        return vec4(node + own, 0.0, 0.0);

    vec3 anchor = at(anchors, node).xyz;
    // What is uncovered has the background's offset, and what enters is most like that edge of the key.
    if (at(motion, node).z <= 0.5)
        anchor = vec3(is_on_grid(node + own) ? own : vec2(0.0), 0.0);
    second.xy = (node + anchor.xy) * min(texel.x, texel.y);
    vec2 place = node + at(carried, node).xy;
    float error = misfit(node, place);
    float excess = is_smeared(node) ? SMEAR_ERROR : error - max(anchor.z, tolerance_at(node));
    return vec4(place, error, steering_error(node, place) > STEERING_LIMIT ? VETO_ERROR : excess);
}
