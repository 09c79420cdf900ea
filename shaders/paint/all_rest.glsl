// 1 where a square of tiles all rest, and so do those within `reach` of it.
#include "track/nodes.glsl"

uniform sampler2D resting;
uniform int side, reach;

vec4 shade(ivec2 square)
{
    load_nodes(resting);
    ivec2 first = side * square - reach;
    int across = side + 2 * reach;
    float rests = 1.0;
    for (int y = 0; y < across; y++)
        for (int x = 0; x < across; x++)
            rests = min(rests, at(resting, vec2(first + ivec2(x, y))).r);
    return vec4(rests);
}
