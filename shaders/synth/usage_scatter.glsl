// Counts the matches that lie in each cell of the source.

#include "synth/resting.glsl"

uniform sampler2D field;
uniform int usage_shift;

ivec2 scatter(ivec2 node)
{
    return is_needed(node) ? ivec2(texelFetch(field, node, 0).xy) >> usage_shift : ivec2(-2);
}
