// One step of an a-trous joint bilateral filter: averages the log odds of nine pixels, `stride`
// apart, as far as they are alike in colour.
// Output (x): the mean log odds or, in the last step, the probability.
#include "subject/common.glsl"

uniform sampler2D odds, colour;
uniform ivec4 bounds; // the first and last pixel that may be read
uniform int stride;
uniform float tolerance; // grey levels
uniform bool is_last;

vec4 shade(ivec2 pixel)
{
    vec3 own = texelFetch(colour, pixel, 0).rgb;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 9; i++) {
        ivec2 at = clamp(pixel + stride * ivec2(i % 3 - 1, i / 3 - 1), bounds.xy, bounds.zw);
        float apart = GREY_LEVELS * distance(own, texelFetch(colour, at, 0).rgb);
        float alike = cauchy(squared(apart), tolerance);
        sum += alike * alike * vec2(texelFetch(odds, at, 0).x, 1.0);
    }
    float mean = sum.x / sum.y;
    return vec4(is_last ? logistic(mean) : mean);
}
