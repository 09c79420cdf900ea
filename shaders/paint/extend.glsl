// Moves the shown offsets along the motion, as track/carry.glsl does. Paint that runs off the key goes on from further in,
// as one piece, so that what enters the frame starts with whole strokes.
#include "track/nodes.glsl"

uniform sampler2D field, motion;
uniform float inset; // how much further, as a share of the key's size

vec4 shade(ivec2 pixel)
{
    load_nodes(field);
    vec2 node = vec2(pixel), size = 1.0 / texel;
    vec3 moved = at(motion, node).xyz;
    vec4 found = follow(field, node + moved.xy);
    vec2 place = node + moved.xy + found.xy;
    vec2 beyond = step(size, place) - step(place, vec2(-1.0));
    place = clamp(place - beyond * floor(inset * size), vec2(-1.0), size);
    return vec4(place - node, moved.z * found.z, 0.0);
}
