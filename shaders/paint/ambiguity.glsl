// Measures how poorly the footage's colour predicts the paint, which sets the position guide's
// weight. Each texel is one Monte Carlo sample: it takes a random point of the key, and the one
// closest in footage colour among many others.
// All channels: the squared difference of their paint, in squared grey levels.
#include "common/colour.glsl"
#include "common/random.glsl"

uniform sampler2D colour, paint; // of the key, sampled linearly

const int RIVALS = 192;
const float BRUSH = 1.0 / 250.0; // of the key's size: a blur that removes the strokes
const float MOST_ERROR = 2500.0; // squared grey levels
const float COLOUR_SLACK = 1.5;  // times the footage's own squared difference, which is excused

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
        vec3 apart = GREY_LEVELS * (textureLod(colour, rival, 0.0).rgb - own);
        best = dot(apart, apart) < best.z ? vec3(rival, dot(apart, apart)) : best;
    }
    vec4 apart = GREY_LEVELS * (soft_paint(best.xy) - soft_paint(point));
    return vec4(clamp((dot(apart, apart) - COLOUR_SLACK * best.z) / 3.0, 0.0, MOST_ERROR));
}
