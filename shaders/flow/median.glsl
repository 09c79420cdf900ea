// The weighted median of the motions around a pixel, by Weiszfeld's iteration. Confident neighbours
// of a like colour count most, which puts motion boundaries on edges and fills in what is occluded.
// Output: the motion (xy), and the change of luma (z).
#include "common/fetch.glsl"
#include "common/robust.glsl"

uniform sampler2D flow; // the motion (xy), the change of luma (z) and the confidence (w)
uniform sampler2D colour;
uniform float agreed_pixels; // a pixel whose far taps are this near its motion takes their mean

const int TAPS = 13;
const int FAR_TAPS = 4; // after the centre
const ivec2 TAP[TAPS] = ivec2[](ivec2(0, 0), ivec2(3, 2), ivec2(-3, -2), ivec2(-2, 3), ivec2(2, -3),
                                ivec2(1, 1), ivec2(-1, -1), ivec2(1, -1), ivec2(-1, 1),
                                ivec2(2, 0), ivec2(-2, 0), ivec2(0, 2), ivec2(0, -2));
// A wide window would erase limbs, so only a pixel of less confidence than this gets one.
const float DOUBTFUL = 0.2;
const int WIDE = 3;
const int ITERATIONS = 3;
const float COLOUR_SCALE = 6.0; // grey levels
const float SOFTNESS = 0.03;    // pixels

vec4 shade(ivec2 pixel)
{
    vec2 texel = TEXEL_SIZE(flow);
    vec4 taps[TAPS];
    taps[0] = FETCH(flow, pixel, texel);
    int reach = taps[0].w < DOUBTFUL ? WIDE : 1;
    vec3 median = taps[0].xyz;
    float deviation = 0.0;
    for (int i = 1; i <= FAR_TAPS; i++) {
        taps[i] = FETCH(flow, pixel + reach * TAP[i], texel);
        median += taps[i].xyz;
        deviation = max(deviation, squared(taps[i].xy - taps[0].xy));
    }
    median /= float(1 + FAR_TAPS);
    if (deviation > agreed_pixels * agreed_pixels) {
        for (int i = FAR_TAPS + 1; i < TAPS; i++)
            taps[i] = FETCH(flow, pixel + reach * TAP[i], texel);
        vec3 own = FETCH(colour, pixel, texel).xyz;
        vec4 sum = vec4(0.0);
        for (int i = 0; i < TAPS; i++) {
            vec3 contrast = FETCH(colour, pixel + reach * TAP[i], texel).xyz - own;
            taps[i].w *= cauchy(squared(contrast), COLOUR_SCALE);
            sum += taps[i].w * vec4(taps[i].xyz, 1.0);
        }
        median = sum.xyz / sum.w;
        for (int iteration = 0; iteration < ITERATIONS; iteration++) {
            vec3 nearer = vec3(0.0);
            for (int i = 0; i < TAPS; i++)
                nearer += vec3(taps[i].xy, 1.0) * taps[i].w *
                          inversesqrt(squared(taps[i].xy - median.xy) + SOFTNESS * SOFTNESS);
            median.xy = nearer.xy / nearer.z;
        }
    }
    return vec4(median, 0.0);
}
