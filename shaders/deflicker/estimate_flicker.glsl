// Makes a flicker texture from the difference that compare.glsl leaves. The difference is blurred,
// and its finest detail is put back only as far as the footage's change has less of such detail:
// the rest is misalignment. The weight falls where the footage changed, which prevents ghosts.
#include "common/colour.glsl"
#include "common/sampling.glsl"

uniform sampler2D difference, change;

const float CHANGE_SCALE = 15.0 * LEVEL;   // of the footage, at which the weight halves
const float MISALIGNMENT_MARGIN = 1.5;     // times the variance of the footage's change
const float SIDE_WEIGHT = 0.46;            // a Gaussian of 0.8 pixels

vec4 shade(ivec2 pixel)
{
    vec4 sum = vec4(0.0);
    vec2 mean = vec2(0.0), square = vec2(0.0); // of the style and the footage
    float error = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec4 tap = fetch_clamped(difference, pixel + ivec2(x, y));
            vec2 footage = fetch_clamped(change, pixel + ivec2(x, y)).xy;
            float kernel = (x == 0 ? 1.0 : SIDE_WEIGHT) * (y == 0 ? 1.0 : SIDE_WEIGHT);
            float weight = kernel * (tap.a + 1e-6);
            sum += weight * vec4(tap.rgb, 1.0);
            error += weight * footage.y;
            vec2 both = vec2(dot(tap.rgb, LUMA), footage.x);
            mean += both / 9.0;
            square += both * both / 9.0;
        }
    }
    vec2 variance = max(square - mean * mean, 0.0);
    float fine_share = max(1.0 - MISALIGNMENT_MARGIN * variance.y / (variance.x + 1e-9), 0.0);
    float mismatch = error / (sum.a * CHANGE_SCALE * CHANGE_SCALE);
    return vec4(mix(sum.rgb / sum.a, texelFetch(difference, pixel, 0).rgb, fine_share),
                texelFetch(change, pixel, 0).z / (1.0 + mismatch * mismatch));
}
