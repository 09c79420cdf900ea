// Evens out the search's whole nodes among the neighbours that continue them.
// w: 1 beside a seam; elsewhere 0 if tracked.
// Second output: the anchor of the position guide (xy), and the allowed misfit (z).
#include "clip/rounded.glsl"
#include "paint/tracked.glsl"

uniform sampler2D settled, anchors, motion;
uniform sampler2D positions; // from start.glsl

const float SYNTHESISED = 0.25;

// The step to a neighbour's offset, and 1, if that continues this node's.
vec3 step_to(vec2 node, vec2 offset, vec2 tap)
{
    vec2 other = at(settled, node + tap).xy;
    return continues(offset, other, tap) ? vec3(other - offset, 1.0) : vec3(0.0);
}

vec4 knit(vec2 node, out vec4 second)
{
    vec4 own = at(settled, node);
    // Any seam through tracked paint parts a node from one of its corners.
    vec3 sum = vec3(0.0, 0.0, 1.0);
    for (int i = 0; i < 4; i++)
        sum += step_to(node, own.xy, 2.0 * square_tap(i, 2));
    second = vec4(own.xy, 0.0, 0.0);
    if (is_tracked(node))
        return vec4(own.xyz, float(sum.z < 4.5));

    for (int i = 1; i < 9; i += 2)
        sum += step_to(node, own.xy, square_tap(i, 3));
    second = at(anchors, node);
    if (own.w >= 0.0) {
        own.xy += sum.xy / sum.z;
        if (at(motion, node).z <= 0.5)
            second.xy = at(positions, node).xy / min(texel.x, texel.y) - node;
        second.z = own.w;
    }
    return vec4(own.xyz, sum.z < 8.5 ? 1.0 : SYNTHESISED);
}

// Rounded as the motion cache stores them.
vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(settled);
    vec4 shown = knit(vec2(pixel), second);
    second = rounded(second, 1.0 / vec4(16.0, 16.0, 1.0, 1.0));
    return rounded(shown, 1.0 / vec4(256.0, 256.0, 64.0, 4.0));
}
