// Evens out the search's whole nodes among the neighbours that continue them. w: 1 beside a seam.
// Second output: the anchor of the position guide (xy), and the allowed misfit (z).
#include "track/nodes.glsl"

uniform sampler2D settled, tracked, anchors, motion;
uniform sampler2D positions; // from start.glsl

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(settled);
    vec2 node = vec2(pixel);
    vec4 own = at(settled, node);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 9; i++) {
        vec2 tap = square_tap(i, 3), other = at(settled, node + tap).xy;
        sum += continues(own.xy, other, tap) ? vec3(other - own.xy, 1.0) : vec3(0.0);
    }
    second = at(anchors, node);
    if (at(tracked, node).z >= 0.5) {
        second = vec4(own.xy, 0.0, 0.0);
    } else if (own.w >= 0.0) {
        own.xy += sum.xy / sum.z;
        if (at(motion, node).z <= 0.5)
            second.xy = at(positions, node).xy / min(texel.x, texel.y) - node;
        second.z = own.w;
    }
    return vec4(own.xyz, float(sum.z < 8.5));
}
