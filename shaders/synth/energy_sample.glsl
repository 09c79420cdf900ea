// Sums the energy of 8 by 8 nodes of an even lattice over the field, for the host to add up.

#include "common/fetch.glsl"

uniform sampler2D field;
uniform ivec2 corner;
uniform vec2 spacing;

vec4 shade(ivec2 cell)
{
    // Computed here, for the reason given at load_grid().
    vec2 texel = TEXEL_SIZE(field), step = abs(spacing),
        origin = vec2(corner) + vec2(8 * cell) * step;
    float sum = 0.0;
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++)
            sum += abs(FETCH(field, floor(origin + vec2(x, y) * step), texel).w);
    return vec4(sum);
}
