// Joins the probabilities of the two walks in one object. Mixing their log odds lets the surer one
// decide, where mixing mattes would leave a haze.
uniform sampler2D probability, later;
uniform float later_share;

const float LEAST = 1e-3; // so that no walk is ever certain

float log_odds(sampler2D shares, ivec2 pixel)
{
    float share = clamp(texelFetch(shares, pixel, 0).x, LEAST, 1.0 - LEAST);
    return log(share / (1.0 - share));
}

vec4 shade(ivec2 pixel)
{
    float odds = mix(log_odds(probability, pixel), log_odds(later, pixel), later_share);
    return vec4(1.0 / (1.0 + exp(-odds)));
}
