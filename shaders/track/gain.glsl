// The change of light since the key: the ratio of the two outputs of light.glsl over a wide window.
// Regions that disagree with the ratio hold something new, and count less in the next round.
#include "common/robust.glsl"
#include "track/nodes.glsl"

uniform sampler2D seen, keyed;
uniform sampler2D last_gain; // where nothing is trusted, it fades from this to 1

const int ROUNDS = 3;
const float WINDOW = 3.0;              // regions; its tails reach the whole frame
const float OUTLIER = 4.0 / 255.0;
const float DARK = 1.0 / 255.0;        // steadies the ratio of two blacks
const float LAST_WEIGHT = 0.1; // a few chance matches must not move it
const float MEMORY = 0.9;
const float LEAST_GAIN = 0.02, MOST_GAIN = 16.0;

vec4 shade(ivec2 region)
{
    load_nodes(seen);
    ivec2 size = textureSize(seen, 0);
    vec3 last = pow(at(last_gain, vec2(region)).rgb, vec3(MEMORY)), gain = last;
    for (int round = 0; round < ROUNDS; round++) {
        vec3 above = LAST_WEIGHT * last, below = vec3(LAST_WEIGHT);
        float robust = round == 0 ? 0.0 : 1.0 / (OUTLIER * OUTLIER);
        for (int y = 0; y < size.y; y++) {
            for (int x = 0; x < size.x; x++) {
                vec4 now = at(seen, vec2(x, y));
                vec3 then = at(keyed, vec2(x, y)).rgb;
                vec3 miss = (now.rgb - gain * then) / max(now.w, 1e-6);
                vec2 apart = vec2(ivec2(x, y) - region) / WINDOW;
                float near = cauchy(squared(apart), 1.0);
                float weight = near * near * near / (1.0 + robust * dot(miss, miss));
                above += weight * (now.rgb + DARK * now.w);
                below += weight * (then + DARK * now.w);
            }
        }
        gain = clamp(above / below, LEAST_GAIN, MOST_GAIN);
    }
    return vec4(gain, 1.0);
}
