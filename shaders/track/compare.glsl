// The squared difference of the frame from the key's, at the carried place (x) and at the
// background's (y), and the frame's squared slope (z).
#include "track/mismatch.glsl"
#include "track/nodes.glsl"

uniform sampler2D carried, background, colour, slopes, key_colour, gain, stillness;

vec4 shade(ivec2 pixel)
{
    load_nodes(carried);
    vec2 node = vec2(pixel), slope = clamp(at(slopes, node).yz, -WORST_LEVELS, WORST_LEVELS);
    vec4 own = at(colour, node), light = at(gain, node);
    return vec4(squared_difference(own, light * at(key_colour, node + at(carried, node).xy)),
                squared_difference(own, light * at(key_colour, node + at(background, node).xy * (1.0 - at(stillness, node).x))),
                dot(slope, slope), 0.0);
}
