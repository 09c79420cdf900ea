// How badly a place suits a node by the colour, the silhouette and the user's guides, in squared grey levels at the
// colour's default weight.
#include "track/nodes.glsl"

uniform sampler2D colour, mask, steer; // the frame's guides; see steer.glsl
uniform sampler2D key_colour, key_mask, key_steer; // sampled linearly
uniform sampler2D mask_weight;
uniform float colour_scale;              // the colour's weight over its default

const float MASK_SCALE = 0.8;
const float WORST_MISFIT = 4000.0;

float misfit(vec2 node, vec2 place)
{
    vec3 apart = 255.0 * (at(colour, node).rgb - at(key_colour, place).rgb);
    vec4 steered = at(steer, node) - at(key_steer, place);
    float side = 255.0 * (at(mask, node).x - at(key_mask, place).x);
    return min(colour_scale * dot(apart, apart) / 3.0 + MASK_SCALE * at(mask_weight, node).x * side * side +
               dot(steered, steered), WORST_MISFIT);
}
