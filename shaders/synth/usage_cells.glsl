// The index of the cell that each match lies in, for the host to count; all ones for none.

#include "synth/resting.glsl"

uniform sampler2D field;
uniform int usage_shift, cells_across;

uvec4 shade(ivec2 node)
{
    ivec2 cell = ivec2(texelFetch(field, node, 0).xy) >> usage_shift;
    return uvec4(is_needed(node) ? uint(cell.y * cells_across + cell.x) : 0xffffffffu);
}
