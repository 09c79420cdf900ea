// Sums up the subject's area in each cell, for the host.
// Output: how many pixels are the subject's (x) and how many undecided (y), and the sum of `values`
// over the former (zw).
#include "subject/common.glsl"

uniform sampler2D probability, values;

const float UNDECIDED = 0.4; // a probability this near to a half

vec4 shade(ivec2 cell)
{
    ivec2 end = min((cell + 1) * CELL, textureSize(probability, 0));
    vec4 sum = vec4(0.0);
    for (int y = cell.y * CELL; y < end.y; y++) {
        for (int x = cell.x * CELL; x < end.x; x++) {
            float own = texelFetch(probability, ivec2(x, y), 0).x;
            vec2 value = own > 0.5 ? texelFetch(values, ivec2(x, y), 0).xy : vec2(0.0);
            sum += vec4(own > 0.5, abs(own - 0.5) < UNDECIDED, value);
        }
    }
    return sum;
}
