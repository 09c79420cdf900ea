// Moves the shown offsets along the motion, as track/carry.glsl does. Paint that runs off the key
// goes on from further in, as one piece, so that what enters the frame starts with whole strokes.
// Second output: the anchors, moved likewise. A tracked node needs none, and only a rough offset.
#include "paint/tracked.glsl"

uniform sampler2D field, anchors, motion;
uniform float inset; // how much further, as a share of the key's size

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(field);
    vec2 node = vec2(pixel), size = 1.0 / texel, back = floor(inset * size);
    vec3 moved = at(motion, node).xyz;
    vec4 found = at(field, floor(node + moved.xy + 0.5));
    second = vec4(0.0);
    if (!is_tracked(node)) {
        found = follow(field, node + moved.xy);
        second = follow(anchors, node + moved.xy);
        second.xyz = vec3(moved.xy + second.xy, moved.z * second.z);
    }
    vec2 place = node + moved.xy + found.xy;
    vec2 beyond = step(size, place) - step(place, vec2(-1.0));
    place = clamp(place - beyond * back, vec2(-1.0), size);
    return vec4(place - node, moved.z * found.z, 0.0);
}
