// Where the search starts (xy): the tracked place where that is trusted, and else the carried one.
// z: its error, in squared grey levels. w: by how much that exceeds what the node is allowed.
// Second output: the position guide, from 0 to 1 along the longer side.
#include "track/mismatch.glsl"
#include "track/nodes.glsl"

uniform sampler2D tracked, carried, anchors, motion, layers, key_layers;
uniform sampler2D colour, key_colour, gain;

const float LAYER_ERROR = 400.0;

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(tracked);
    vec2 node = vec2(pixel);
    vec3 own = at(tracked, node).xyz, anchor = at(anchors, node).xyz;
    vec4 moved = at(motion, node);
    // What enters the frame is most like what the key shows at that edge.
    if (moved.z <= 0.5)
        anchor = vec3(is_on_grid(node + own.xy) ? own.xy : vec2(0.0), 0.0);
    second = vec4((node + (own.z >= 0.5 ? own.xy : anchor.xy)) * min(texel.x, texel.y), 0.0, 0.0);
    if (own.z >= 0.5)
        return vec4(node + own.xy, 0.0, 0.0);

    vec2 place = node + at(carried, node).xy;
    float apart = at(layers, node).x - at(key_layers, place).x;
    float error = squared_difference(at(colour, node) / at(gain, node), at(key_colour, place)) +
                  LAYER_ERROR * apart * apart + 1.0;
    return vec4(place, error, error - (is_on_grid(place) ? anchor.z : 0.0));
}
