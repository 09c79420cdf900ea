// Sums the energy of 8 by 8 nodes of an even lattice over the field, for the host to add up.

#include "synth/grid.glsl"

uniform sampler2D field;
uniform vec2 spacing;

vec4 shade(ivec2 cell)
{
    load_grid();
    float sum = 0.0;
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++)
            sum += texelFetch(field, min(ivec2(vec2(8 * cell + ivec2(x, y)) * spacing), last_node), 0).w;
    return vec4(sum);
}
