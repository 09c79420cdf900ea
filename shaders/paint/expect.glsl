// The temporal guide: the strokes at the starting places.
// Second output: the colour guide, which is the frame in the key's light.
#include "track/nodes.glsl"

uniform sampler2D places, strokes, colour, gain;

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(places);
    vec2 node = vec2(pixel);
    second = at(colour, node) / at(gain, node);
    return at(strokes, at(places, node).xy);
}
