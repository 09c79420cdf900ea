// Counts the matches that lie in each cell of the source.

#include "synth/resting.glsl"

uniform sampler2D field;
uniform int usage_shift;

ivec2 scatter(ivec2 node)
{
    return is_needed(node) ? match_of(field, node) >> usage_shift : ivec2(-2);
}
