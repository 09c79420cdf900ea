// Adds one later frame's evidence of motion, from -1 to 1 times `share`, to the sum so far.
// Output: the evidence that the pixel's motion is salient (x), and that it at least differs from
// the camera's (y).
#include "subject/saliency_measure.glsl"

uniform sampler2D evidence;
uniform float threshold; // pixels of motion that count neither way
uniform float share;

const float LEAST_WEIGHT = 0.25; // of flow with no confidence
const float OCTAVES = 1.2; // from the threshold to full evidence

float evidence_of(float saliency, vec4 own, float is_open)
{
    float cue = clamp(log2(saliency / threshold + 1e-6) / OCTAVES, -1.0, 1.0);
    return cue * (cue > 0.0 ? mix(LEAST_WEIGHT, 1.0, own.w) * mix(LEAST_WEIGHT, 1.0, own.z)
                            : mix(2.0 * LEAST_WEIGHT * is_open, 1.0, own.w));
}

vec4 shade(ivec2 pixel)
{
    vec4 own = texelFetch(residual, pixel, 0);
    // Lack of motion says little where there is no texture, unless nothing lies around that moves.
    float is_open = cauchy(squared(texelFetch(distances, pixel, 0).x), 0.5 * threshold);
    vec2 cues = vec2(evidence_of(saliency_at(pixel), own, is_open),
                     evidence_of(length(own.xy), own, is_open));
    return vec4(texelFetch(evidence, pixel, 0).xy + share * cues, 0.0, 0.0);
}
