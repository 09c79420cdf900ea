// The guide error: how badly a source coordinate suits a node, by the colour guide, the silhouette
// and the user's guides. It is in squared grey levels at the colour's default weight.
#include "track/nodes.glsl"

uniform sampler2D colour, mask, signature;             // the frame's guides
uniform sampler2D key_colour, key_mask, key_signature; // sampled linearly
uniform sampler2D mask_weight;
uniform float colour_scale; // the colour's weight over its default

const float MASK_SCALE = 0.8; // the silhouette's weight, against 1 for the colour
const float MOST_GUIDE_ERROR = 4000.0;

struct guide_values {
    vec3 colour;
    vec4 signature;
    float mask, mask_weight;
};

guide_values guides_at(vec2 node)
{
    return guide_values(at(colour, node).rgb, at(signature, node), at(mask, node).x,
                        at(mask_weight, node).x);
}

float guide_error(guide_values own, vec2 source)
{
    vec3 difference = GREY_LEVELS * (own.colour - at(key_colour, source).rgb);
    vec4 others = own.signature - at(key_signature, source);
    float side = GREY_LEVELS * (own.mask - at(key_mask, source).x);
    return min(colour_scale * dot(difference, difference) / 3.0 +
                   MASK_SCALE * own.mask_weight * side * side + dot(others, others),
               MOST_GUIDE_ERROR);
}
