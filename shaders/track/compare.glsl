// Compares the frame with the key's frame under both candidate offsets, for the choice between
// them.
// x: the squared difference at the advected offset, in squared grey levels. y: the same at the
// background's offset, which is 0 if the camera is still. z: the frame's squared gradient.
#include "track/mismatch.glsl"
#include "track/nodes.glsl"

uniform sampler2D advected, background, colour, gradients, key_colour, gain, stillness;

vec4 shade(ivec2 pixel)
{
    load_nodes(advected);
    vec2 node = vec2(pixel), gradient = clamp(at(gradients, node).yz, -WORST_LEVELS, WORST_LEVELS);
    vec4 own = at(colour, node), local_gain = at(gain, node);
    vec2 behind = node + at(background, node).xy * (1.0 - at(stillness, node).x);
    return vec4(squared_difference(own, local_gain * at(key_colour, node + at(advected, node).xy)),
                squared_difference(own, local_gain * at(key_colour, behind)),
                dot(gradient, gradient), 0.0);
}
