// Lets shade_compute.glsl skip the marked tiles.

uniform sampler2D pass_marks;
uniform ivec3 pass_tiles; // as in tile_vertex.glsl

#define IS_MARKED(pixel) (texelFetch(pass_marks, (pixel) / pass_tiles.z, 0).r > 0.0)
