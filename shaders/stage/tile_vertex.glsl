// One square point for each tile that is not marked. Two triangles would shade their diagonal
// twice.

uniform sampler2D pass_marks;
uniform ivec3 pass_tiles; // how many across and down, and their side

void main()
{
    ivec2 tile = ivec2(gl_VertexID % pass_tiles.x, gl_VertexID / pass_tiles.x);
    bool is_marked = texelFetch(pass_marks, tile, 0).r > 0.0;
    vec2 centre = (vec2(tile) + 0.5) / vec2(pass_tiles.xy) * 2.0 - 1.0;
    gl_Position = is_marked ? vec4(-4.0, -4.0, -4.0, 1.0) : vec4(centre, 0.0, 1.0);
}
