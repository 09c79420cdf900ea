// Counts a cell's pixels: those of the subject (x) and those that are undecided (y). Sums
// `values` over the former (zw).
#include "subject/common.glsl"

uniform sampler2D probability, values;

vec4 shade(ivec2 cell)
{
    ivec2 end = min((cell + 1) * CELL, textureSize(probability, 0));
    vec4 sum = vec4(0.0);
    for (int y = cell.y * CELL; y < end.y; y++) {
        for (int x = cell.x * CELL; x < end.x; x++) {
            float share = texelFetch(probability, ivec2(x, y), 0).x;
            vec2 value = share > 0.5 ? texelFetch(values, ivec2(x, y), 0).xy : vec2(0.0);
            sum += vec4(share > 0.5, abs(share - 0.5) < 0.4, value);
        }
    }
    return sum;
}
