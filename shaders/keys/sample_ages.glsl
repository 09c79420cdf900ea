// The age of the point at the middle of each cell of a coarser grid. Ages must not be averaged.

uniform sampler2D points;
uniform vec2 cells;

vec4 shade(ivec2 cell)
{
    return texelFetch(points, ivec2((vec2(cell) + 0.5) / cells * vec2(textureSize(points, 0))), 0);
}
