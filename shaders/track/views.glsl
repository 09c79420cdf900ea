// The tracker's debugging views: the gain, where mid-grey is 1 and white is 4.
// Second output: the trust.
#include "track/nodes.glsl"

uniform sampler2D gain, offsets;

vec4 shade(ivec2 node, out vec4 second)
{
    load_nodes(offsets);
    second = at(offsets, vec2(node)).zzzz;
    return 0.5 + 0.25 * log2(at(gain, vec2(node)));
}
