// 1 for each tile of the search that is tracked, or whose places fit as well as when they were
// found. With a spacing of 2, a tile is four such tiles.
#include "track/nodes.glsl"

uniform sampler2D places; // from start.glsl
uniform int spacing;

vec4 shade(ivec2 tile)
{
    load_nodes(places);
    float rests = 1.0;
    for (int part = 0; part < spacing * spacing; part++) {
        vec2 centre = vec2(4 * (spacing * tile + ivec2(part & 1, part >> 1))) + 1.5;
        float excess = 0.0;
        for (int i = 0; i < 16; i++)
            excess += at(places, centre + square_tap(i, 4)).w;
        rests = excess > 0.0 ? 0.0 : rests;
    }
    return vec4(rests);
}
