// How badly a place suits a node by the colour, the silhouette and the user's guides, in squared grey levels at the
// colour's default weight.
#include "track/nodes.glsl"

uniform sampler2D colour, mask, steer; // the frame's guides; see steer.glsl
uniform sampler2D key_colour, key_mask, key_steer; // sampled linearly
uniform sampler2D mask_weight;
uniform float colour_scale;              // the colour's weight over its default

const float MASK_SCALE = 0.8;
const float WORST_MISFIT = 4000.0;

struct Guides {
    vec3 colour;
    vec4 steer;
    float mask, mask_weight;
};

Guides guides_at(vec2 node)
{
    return Guides(at(colour, node).rgb, at(steer, node), at(mask, node).x, at(mask_weight, node).x);
}

float misfit(Guides own, vec2 place)
{
    vec3 apart = 255.0 * (own.colour - at(key_colour, place).rgb);
    vec4 steered = own.steer - at(key_steer, place);
    float side = 255.0 * (own.mask - at(key_mask, place).x);
    return min(colour_scale * dot(apart, apart) / 3.0 + MASK_SCALE * own.mask_weight * side * side +
               dot(steered, steered), WORST_MISFIT);
}
