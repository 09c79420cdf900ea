// 1 for each tile of the search that is tracked, or whose places fit as well as when they were found.
#include "track/nodes.glsl"

uniform sampler2D places; // from start.glsl

vec4 shade(ivec2 tile)
{
    load_nodes(places);
    float excess = 0.0;
    for (int i = 0; i < 16; i++)
        excess += at(places, vec2(4 * tile) + 1.5 + square_tap(i, 4)).w;
    return vec4(excess > 0.0 ? 0.0 : 1.0);
}
