// The terms of a cut: what speaks for a pixel being the subject (x), and the cost of an outline
// there (y), which is low along lines and edges.
#include "common/robust.glsl"
#include "subject/histogram_bins.glsl"

uniform sampler2D colour, paint, strengths, ratios;
uniform sampler2D prior;
uniform vec3 weights;       // of the footage's colour, the paint's and the prior
uniform vec3 edge_weights;  // of the strengths
uniform float tension, bias;

const float MOST_RATIO = 3.0;

vec4 shade(ivec2 pixel)
{
    vec2 looks = vec2(texelFetch(ratios, colour_bin(texelFetch(colour, pixel, 0).rgb, 0), 0).x,
                      texelFetch(ratios, colour_bin(texelFetch(paint, pixel, 0).rgb, 1), 0).x);
    float given = texelFetch(prior, pixel, 0).x;
    vec3 edges = edge_weights * texelFetch(strengths, pixel, 0).xyz;
    return vec4(bias + dot(weights, vec3(clamp(looks, -MOST_RATIO, MOST_RATIO), given)),
                tension * (0.05 + cauchy(squared(edges), 1.0)), 0.0, 0.0);
}
