// Updates a running average of the background, for background subtraction. Unlike the segmenter's
// own plate it is slow to take in what differs from it, which may be a limb that the matte missed.
// Output: the colour (rgb), and its mean error (w), from 0 to UNKNOWN.
#include "subject/common.glsl"

uniform sampler2D clean_plate, layers, colour, probability;
uniform bool is_first;

const float RATE = 0.5, OUTLIER_RATE = 0.05, ERROR_RATE = 0.25; // shares taken in a frame
const float LEAST_COVER = 0.1; // by the subject, that hides a pixel
const float UNKNOWN = 1.0, STALE = 0.25; // errors; above the second, a pixel starts anew
const float DRIFT = 0.3 / GREY_LEVELS; // a frame, while hidden
const float FIRST_ERROR = 6.0 / GREY_LEVELS, NOISE = 4.0 / GREY_LEVELS;

vec4 shade(ivec2 pixel)
{
    float cover = 0.0;
    for (int i = 0; i < 4; i++)
        cover += 0.25 * sample_at(probability, vec2(pixel) + 2.0 * square_tap(i, 2)).x;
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
    float rate = mix(RATE, OUTLIER_RATE, smoothstep(tolerance, 2.0 * tolerance, change));
    return vec4(mix(old.rgb, seen, rate), mix(old.w, min(change, tolerance), ERROR_RATE));
}
