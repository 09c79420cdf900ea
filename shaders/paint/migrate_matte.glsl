// The key's matte at the place that each node shows.
#include "track/nodes.glsl"

uniform sampler2D shown, key_matte;

vec4 shade(ivec2 node)
{
    load_nodes(shown);
    return at(key_matte, vec2(node) + at(shown, vec2(node)).xy);
}
