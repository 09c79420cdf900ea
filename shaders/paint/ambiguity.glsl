// One sample of how badly the footage's colour tells the paint: the squared difference, in grey levels,
// between the paint at a random point of the key and that at the most like-coloured of many others.
#include "common/random.glsl"

uniform sampler2D colour, paint; // of the key, sampled linearly

const int RIVALS = 192;
const float BRUSH = 1.0 / 250.0;  // of the key's size: paint is averaged over this, to leave strokes out
const float MOST_ERROR = 2500.0;
const float COLOUR_SLACK = 1.5;   // of the colours' own difference, that the paint may follow

vec4 soft_paint(vec2 point)
{
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 9; i++)
        sum += textureLod(paint, point + BRUSH * vec2(i % 3 - 1, i / 3 - 1), 0.0) / 9.0;
    return sum;
}

vec4 shade(ivec2 pixel)
{
    uint state = random_start(0u, pixel);
    vec2 point = random_pair(state);
    vec3 own = textureLod(colour, point, 0.0).rgb, best = vec3(point, 1e9);
    for (int i = 0; i < RIVALS; i++) {
        vec2 rival = random_pair(state);
        vec3 apart = 255.0 * (textureLod(colour, rival, 0.0).rgb - own);
        best = dot(apart, apart) < best.z ? vec3(rival, dot(apart, apart)) : best;
    }
    vec4 apart = 255.0 * (soft_paint(best.xy) - soft_paint(point));
    return vec4(clamp((dot(apart, apart) - COLOUR_SLACK * best.z) / 3.0, 0.0, MOST_ERROR));
}
