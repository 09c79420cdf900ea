// Rebuilds the subject's matte for a checkpoint that has none: the key's matte, read through the
// NNF.
#include "track/nodes.glsl"

uniform sampler2D nnf, key_matte;

vec4 shade(ivec2 node)
{
    load_nodes(nnf);
    return at(key_matte, vec2(node) + at(nnf, vec2(node)).xy);
}
