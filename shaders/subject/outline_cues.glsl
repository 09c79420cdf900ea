// Adds three cues to the segmenter's log odds, which keep thin limbs and stop holes from opening:
// lying deep inside the last matte, differing from the clean plate, and differing from a plain
// backdrop.
// Output: the new log odds (x).
#include "subject/common.glsl"

uniform sampler2D odds, colour;
uniform sampler2D layers; // by cell: the motion of the background (xy) and of the subject (zw)
uniform sampler2D probability, clean_plate; // the last frame's
uniform sampler2D difference;               // the difference matte, from -1 to 1
uniform vec2 backdrop_weights; // where the frame has the backdrop's colour, and where it has not

// In log odds.
const float DEEP_WEIGHT = 2.0, CHANGED_WEIGHT = 4.0, UNCHANGED_WEIGHT = 3.0;
const float APART_SHARE = 0.2; // of CHANGED_WEIGHT, for what does not touch the subject
const float RING_PIXELS = 7.0;
const vec2 RING[6] = vec2[](vec2(1.0, 0.0), vec2(0.5, 0.87), vec2(-0.5, 0.87), vec2(-1.0, 0.0),
                            vec2(-0.5, -0.87), vec2(0.5, -0.87));
// In grey levels.
const float NOISE = 6.0, USELESS_ERROR = 20.0, SHADOW_TINT = 14.0;

// Background subtraction, from -1 to 1. What is darker than the plate but of its hue is a shadow.
float change_cue(vec3 own, vec4 behind)
{
    float error = GREY_LEVELS * behind.w;
    float change = GREY_LEVELS * distance(behind.rgb, own);
    float cue = clamp(log(change / (NOISE + 2.0 * error) + 1e-6), -1.0, 1.0);
    float shadow = cue > 0.0 ? shadow_likeness(own, behind.rgb, SHADOW_TINT) : 0.0;
    return cue * (1.0 - shadow) * cauchy(squared(error), USELESS_ERROR);
}

vec4 shade(ivec2 pixel)
{
    vec4 layer = sample_cells(layers, vec2(pixel), CELL);
    float is_deep = 1.0, is_near = APART_SHARE;
    for (int i = 0; i < 6; i++) {
        float last = sample_at(probability, vec2(pixel) + layer.zw + RING_PIXELS * RING[i]).x;
        is_deep = min(is_deep, last);
        is_near = max(is_near, last);
    }
    float changed = change_cue(texelFetch(colour, pixel, 0).rgb,
                               sample_at(clean_plate, vec2(pixel) + layer.xy));
    float differs = fetch_clamped(difference, pixel).x;
    return vec4(texelFetch(odds, pixel, 0).x + DEEP_WEIGHT * is_deep +
                changed * (changed > 0.0 ? CHANGED_WEIGHT * is_near : UNCHANGED_WEIGHT) +
                differs * (differs > 0.0 ? backdrop_weights.y : backdrop_weights.x));
}
