// The background, and by how much it is usually out (w). Unlike plate.glsl it is slow to take in
// what differs from it, which may be a limb that the probability has missed.
#include "subject/common.glsl"

uniform sampler2D clean_plate, layers, colour, probability;
uniform bool is_first;

const float RATE = 0.5, ODD_RATE = 0.05, ERROR_RATE = 0.25;
const float LEAST_COVER = 0.1; // by the subject, that hides a pixel
const float UNKNOWN = 1.0, STALE = 0.25;
const float DRIFT = 0.3 / GREY_LEVELS; // a frame, while hidden
const float FIRST_ERROR = 6.0 / GREY_LEVELS, NOISE = 4.0 / GREY_LEVELS;

vec4 shade(ivec2 pixel)
{
    float cover = 0.0;
    for (int i = 0; i < 4; i++)
        cover += 0.25 * sample_at(probability, vec2(pixel) + 2.0 * vec2(i & 1, i >> 1) - 1.0).x;
    vec3 seen = texelFetch(colour, pixel, 0).rgb;
    vec2 from = vec2(pixel) + (is_first ? vec2(0.0) : sample_cells(layers, vec2(pixel), CELL).xy);
    vec4 old = sample_at(clean_plate, from);
    if (is_first || !is_inside(from, textureSize(clean_plate, 0)))
        old = vec4(seen, UNKNOWN);
    if (cover > LEAST_COVER)
        return vec4(old.rgb, min(old.w + DRIFT, UNKNOWN));
    if (old.w > STALE)
        return vec4(seen, FIRST_ERROR);
    float change = distance(seen, old.rgb), tolerance = NOISE + 2.0 * old.w;
    float rate = mix(RATE, ODD_RATE, smoothstep(tolerance, 2.0 * tolerance, change));
    return vec4(mix(old.rgb, seen, rate), mix(old.w, min(change, tolerance), ERROR_RATE));
}
