// Blends one object's probabilities from the forward and the backward walk. Mixing log odds lets
// the more confident walk decide, where mixing mattes would leave a haze.
// Output: the probability (x).
#include "subject/common.glsl"

uniform sampler2D probability, later;
uniform float later_share;
uniform bool errs_large; // so that what either walk has counts

const float LEAST = 1e-3; // so that no walk is ever certain

float log_odds(sampler2D probabilities, ivec2 pixel)
{
    float own = clamp(texelFetch(probabilities, pixel, 0).x, LEAST, 1.0 - LEAST);
    return log(own / (1.0 - own));
}

vec4 shade(ivec2 pixel)
{
    float odds = mix(log_odds(probability, pixel), log_odds(later, pixel), later_share);
    float either = max(texelFetch(probability, pixel, 0).x, texelFetch(later, pixel, 0).x);
    return vec4(errs_large ? either : logistic(odds));
}
