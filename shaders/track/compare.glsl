// The squared difference of the frame from the key's, at the carried place (x) and at the
// background's (y), and the frame's squared slope (z).
#include "track/mismatch.glsl"
#include "track/nodes.glsl"

uniform sampler2D advected, background, colour, gradients, key_colour, gain, stillness;

vec4 shade(ivec2 pixel)
{
    load_nodes(advected);
    vec2 node = vec2(pixel), gradient = clamp(at(gradients, node).yz, -WORST_LEVELS, WORST_LEVELS);
    vec4 own = at(colour, node), local_gain = at(gain, node);
    return vec4(squared_difference(own, local_gain * at(key_colour, node + at(advected, node).xy)),
                squared_difference(own, local_gain * at(key_colour, node + at(background, node).xy * (1.0 - at(stillness, node).x))),
                dot(gradient, gradient), 0.0);
}
