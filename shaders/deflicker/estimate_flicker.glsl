// Makes a flicker texture from the outputs of compare.glsl. The finest detail of the difference
// counts only as far as the footage's is quieter, since the rest is misalignment.
#include "common/colour.glsl"
#include "common/sampling.glsl"

uniform sampler2D difference, change;

const float HALF_TRUST = 15.0 * LEVEL;
const float MISALIGNMENT_MARGIN = 1.5;
const float SIDE_WEIGHT = 0.46; // a Gaussian of 0.8 pixels

vec4 shade(ivec2 pixel)
{
    vec4 sum = vec4(0.0);
    vec2 mean = vec2(0.0), square = vec2(0.0); // of the style and the footage
    float error = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec4 tap = fetch_clamped(difference, pixel + ivec2(x, y));
            vec2 footage = fetch_clamped(change, pixel + ivec2(x, y)).xy;
            float weight = (x == 0 ? 1.0 : SIDE_WEIGHT) * (y == 0 ? 1.0 : SIDE_WEIGHT) * (tap.a + 1e-6);
            sum += weight * vec4(tap.rgb, 1.0);
            error += weight * footage.y;
            vec2 both = vec2(dot(tap.rgb, LUMA), footage.x);
            mean += both / 9.0;
            square += both * both / 9.0;
        }
    }
    vec2 variance = max(square - mean * mean, 0.0);
    float boiling = max(1.0 - MISALIGNMENT_MARGIN * variance.y / (variance.x + 1e-9), 0.0);
    float doubt = error / (sum.a * HALF_TRUST * HALF_TRUST);
    return vec4(mix(sum.rgb / sum.a, texelFetch(difference, pixel, 0).rgb, boiling),
                texelFetch(change, pixel, 0).z / (1.0 + doubt * doubt));
}
