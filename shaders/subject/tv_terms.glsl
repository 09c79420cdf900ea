// The terms of GrabCut's energy.
// Output: the data term (x), positive where colours and the prior speak for the subject, and the
// cost of an outline here (y), which is low along lines and edges.
#include "common/robust.glsl"
#include "subject/histogram_bins.glsl"

uniform sampler2D colour, paint, strengths, ratios;
uniform sampler2D prior;
uniform vec3 weights;       // of the footage's colour, the paint's and the prior
uniform vec3 edge_weights;  // of the strengths
uniform float tension, bias;

const float MOST_RATIO = 3.0;  // log odds
const float LEAST_COST = 0.05; // of `tension`, on the strongest edge

vec4 shade(ivec2 pixel)
{
    vec2 looks = vec2(texelFetch(ratios, colour_bin(texelFetch(colour, pixel, 0).rgb, 0), 0).x,
                      texelFetch(ratios, colour_bin(texelFetch(paint, pixel, 0).rgb, 1), 0).x);
    float given = texelFetch(prior, pixel, 0).x;
    vec3 edges = edge_weights * texelFetch(strengths, pixel, 0).xyz;
    return vec4(bias + dot(weights, vec3(clamp(looks, -MOST_RATIO, MOST_RATIO), given)),
                tension * (LEAST_COST + cauchy(squared(edges), 1.0)), 0.0, 0.0);
}
