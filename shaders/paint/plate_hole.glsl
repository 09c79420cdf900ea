// Finds the hole that a clean plate has to fill, and whether the backdrop around it is plain.
// x: 1 where the subject's paint hides the background's in the key. y: 1 in a ring just outside
// that. z: 1 where the footage in that ring is plain.
#include "paint/ownership.glsl"

uniform sampler2D silhouette, colour; // the second is the colour guide

const float RING = 1.19;                // bands, just short of where the silhouette levels off
const float PLAIN_CHANGE = 6.0 / 255.0; // over two nodes each way

vec4 shade(ivec2 pixel)
{
    load_nodes(silhouette);
    vec2 node = vec2(pixel);
    vec3 across = at(colour, node + vec2(1.0, 0.0)).rgb - at(colour, node - vec2(1.0, 0.0)).rgb;
    vec3 down = at(colour, node + vec2(0.0, 1.0)).rgb - at(colour, node - vec2(0.0, 1.0)).rgb;
    bool is_hidden = is_near_rim(node), is_beside = !is_hidden && at(silhouette, node).x < RING;
    return vec4(is_hidden, is_beside, is_beside && length(across) + length(down) < PLAIN_CHANGE,
                0.0);
}
