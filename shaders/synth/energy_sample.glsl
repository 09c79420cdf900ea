// Sums the energy of 8 by 8 nodes of an even lattice over the field, for the host to add up.

uniform sampler2D field;
uniform ivec2 corner;
uniform vec2 spacing;

vec4 shade(ivec2 cell)
{
    float sum = 0.0;
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++)
            sum += texelFetch(field, corner + ivec2(vec2(8 * cell + ivec2(x, y)) * spacing), 0).w;
    return vec4(sum);
}
