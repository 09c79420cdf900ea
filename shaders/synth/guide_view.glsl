// The target's first guide on the grid, for a preview or a dump.

uniform sampler2D guide;
uniform int shift;

vec4 shade(ivec2 node)
{
    return texelFetch(guide, node << shift, 0);
}
