// One round of snapping a drawn outline to the footage. Kernel density estimates tell how common a
// pixel's colour is in the subject nearby and in the background nearby, and the drawing is a prior.
// Output: the log odds of the subject (x).
#include "subject/common.glsl"

uniform sampler2D colour, probability;
uniform sampler2D drawn, blurred; // the matte, and the same blurred
uniform float radius;             // pixels
uniform float prior_weight, bias;
uniform bool stays_inside; // the drawing

const int TAPS = 32;
const float GOLDEN_ANGLE = 2.39996, TURN = 6.28319;
const float NEAREST = 1.5;                    // pixels
const float BANDWIDTH = 10.0 / GREY_LEVELS;
const float LEAST_DENSITY = 0.01, LEAST_PRIOR = 0.002, OUTSIDE = -20.0;

vec4 shade(ivec2 pixel)
{
    vec3 own = texelFetch(colour, pixel, 0).rgb;
    vec2 texel = 1.0 / vec2(textureSize(colour, 0)), alike = vec2(0.0), totals = vec2(0.5);
    // Each of 3 by 3 pixels has another spiral of taps, and the smoothing that follows pools them.
    float phase = float(pixel.x % 3 * 3 + pixel.y % 3) / 9.0;
    for (int i = 0; i < TAPS; i++) {
        float angle = GOLDEN_ANGLE * float(i) + TURN * phase;
        float away = mix(NEAREST, radius, (float(i) + phase) / float(TAPS));
        vec2 at = (floor(vec2(pixel) + away * vec2(cos(angle), sin(angle)) + 0.5) + 0.5) * texel;
        float share = textureLod(probability, at, 0.0).x;
        vec2 weights = vec2(squared(1.0 - share), squared(share));
        totals += weights;
        vec3 apart = textureLod(colour, at, 0.0).rgb - own;
        alike += weights * squared(cauchy(squared(apart), BANDWIDTH));
    }
    vec2 densities = alike / totals + LEAST_DENSITY;
    float prior = clamp(texelFetch(blurred, pixel, 0).x, LEAST_PRIOR, 1.0 - LEAST_PRIOR);
    float odds = log(prior / (1.0 - prior));
    if (stays_inside)
        odds = texelFetch(drawn, pixel, 0).x < 0.5 ? OUTSIDE : max(odds, 0.0);
    return vec4(bias + log(densities.y / densities.x) + prior_weight * odds);
}
