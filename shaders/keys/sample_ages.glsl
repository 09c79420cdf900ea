// The age (x) of the point at the centre of each cell of a coarser grid. It is a nearest-neighbour
// sample, since a mean of ages would describe no real point.

uniform sampler2D points;
uniform vec2 cells;

vec4 shade(ivec2 cell)
{
    return texelFetch(points, ivec2((vec2(cell) + 0.5) / cells * vec2(textureSize(points, 0))), 0);
}
