// Estimates the gain, the factor by which the illumination has changed since the key. It is the
// ratio of the frame's colour to the key frame's over a wide window, found by IRLS: a zone that
// disagrees with the ratio shows something new, and counts less in the next round.
// rgb: the zone's gain.
#include "common/robust.glsl"
#include "track/nodes.glsl"

uniform sampler2D frame_sums, key_sums; // from gain_sums.glsl
uniform sampler2D last_gain;            // where nothing is trusted, it fades from this to 1

const int ROUNDS = 3;
const float WINDOW = 3.0;          // zones; its tails reach the whole frame
const float OUTLIER = 4.0 / 255.0; // the Cauchy scale of a colour difference
const float DARK = 1.0 / 255.0;    // steadies the ratio of two blacks
const float LAST_WEIGHT = 0.1;     // a few chance matches must not move it
const float MEMORY = 0.9;          // the share of the last gain's logarithm that stays
const float LEAST_GAIN = 0.02, MOST_GAIN = 16.0;

vec4 shade(ivec2 zone)
{
    load_nodes(frame_sums);
    ivec2 size = textureSize(frame_sums, 0);
    vec3 last = pow(at(last_gain, vec2(zone)).rgb, vec3(MEMORY)), gain = last;
    for (int round = 0; round < ROUNDS; round++) {
        vec3 numerator = LAST_WEIGHT * last, denominator = vec3(LAST_WEIGHT);
        float robust = round == 0 ? 0.0 : 1.0 / (OUTLIER * OUTLIER);
        for (int y = 0; y < size.y; y++) {
            for (int x = 0; x < size.x; x++) {
                vec4 in_frame = at(frame_sums, vec2(x, y));
                vec3 in_key = at(key_sums, vec2(x, y)).rgb;
                vec3 miss = (in_frame.rgb - gain * in_key) / max(in_frame.w, 1e-6);
                vec2 apart = vec2(ivec2(x, y) - zone) / WINDOW;
                float near = cauchy(squared(apart), 1.0);
                float weight = near * near * near / (1.0 + robust * dot(miss, miss));
                numerator += weight * (in_frame.rgb + DARK * in_frame.w);
                denominator += weight * (in_key + DARK * in_frame.w);
            }
        }
        gain = clamp(numerator / denominator, LEAST_GAIN, MOST_GAIN);
    }
    return vec4(gain, 1.0);
}
