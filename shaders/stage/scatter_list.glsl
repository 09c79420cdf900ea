// Makes a scatter a plain pass over its items, which lists for the host the texel that each lands
// on, row by row; all ones for none.

uniform ivec2 scatter_size;

uvec4 shade(ivec2 item)
{
    ivec2 position = scatter(item);
    bool lands = all(lessThan(uvec2(position), uvec2(scatter_size)));
    return uvec4(lands ? uint(position.y * scatter_size.x + position.x) : 0xffffffffu);
}
