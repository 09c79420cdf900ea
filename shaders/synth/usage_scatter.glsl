// Counts the matches that lie in each cell of the source, from every `stride`-th node.

uniform sampler2D field;
uniform int usage_shift, stride;
uniform ivec2 phase, last_node;

ivec2 scatter(ivec2 item)
{
    return ivec2(texelFetch(field, min(item * stride + phase, last_node), 0).xy) >> usage_shift;
}
