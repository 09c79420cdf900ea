// 1 for each tile whose nodes are all tracked.
#include "paint/tracked.glsl"

vec4 shade(ivec2 tile)
{
    load_nodes(tracked);
    bool are_tracked = true;
    for (int i = 0; i < 16; i++)
        are_tracked = is_tracked(vec2(4 * tile) + 1.5 + square_tap(i, 4)) && are_tracked;
    return vec4(are_tracked);
}
