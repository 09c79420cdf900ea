// The segmenter's classifier: a weighted sum of cues that fail in different places. docs/roto.md
// lists them.
// Output: the log odds that the pixel shows the subject (x).
#include "subject/histogram_bins.glsl"

uniform sampler2D colour;
uniform sampler2D motion;      // the flow, its consistency (z), and that with the colours' too (w)
uniform sampler2D resemblance; // to the key's subject: log odds (x), and the match's error (y)
uniform sampler2D matches;     // in the key's subject (xy) and its background (zw)
uniform sampler2D probability, history, plate, colour_model; // the last frame's
uniform sampler2D layers; // by cell: the motion of the background (xy) and of the subject (zw)
uniform sampler2D camera; // by cell: its motion (xy), and the subject's share of the area (z)
// One texel each: the subject's centre (xy), and the root of its area (z).
uniform sampler2D key_pose, pose;
uniform vec2 velocity;
uniform float usual_match_error;

// In log odds.
const float BIAS = 0.4, KEY_WEIGHT = 1.8, OUTLIER_WEIGHT = 3.5, HISTORY_WEIGHT = 3.2;
const float PLATE_WEIGHT = 2.3, UNSEEN_WEIGHT = 0.7, DEEP_WEIGHT = 1.6;
const float MOVING_WEIGHT = 0.3, LEFT_BEHIND_WEIGHT = 2.1, CHANGING_WEIGHT = 1.4;
const vec2 COLOUR_WEIGHTS = vec2(-0.4, 0.65); // of the background's and the subject's
const vec2 PLACE_WEIGHTS = vec2(-2.1, 2.5);

const float LEAST_SHARE = 0.001;         // of all pixels, so that no colour is impossible
const float PLACE_SCALE = 0.25;          // of the root of the subject's area
const float OUTLIER_ERROR = 1.6;         // times the usual one
const float LOST = 0.05, FOLLOWED = 0.3; // consistencies of the flow
const float MOTION_NOISE = 1.0;          // pixels
const float NOISE = 3.0;                 // grey levels
const float PLATE_CHANGE = 15.0;         // grey levels that speak for neither side
const float MOST_PLATE_CUE = 1.2;
const float SHADOW_TINT = 14.0, SHADOW_LOSS = 0.5;
const vec2 DEEP = vec2(0.6, 1.0); // the subject's share of the area around

// What is darker than the plate but of its hue may be a shadow. What was never seen as background
// may well be subject.
float plate_cue(ivec2 pixel, vec3 own)
{
    vec2 from = vec2(pixel) + sample_cells(layers, vec2(pixel), CELL).xy;
    vec4 behind = sample_at(plate, from);
    float change = GREY_LEVELS * distance(behind.rgb, own);
    float cue = min(log((change + NOISE) / PLATE_CHANGE), MOST_PLATE_CUE);
    if (cue > 0.0)
        cue *= 1.0 - SHADOW_LOSS * shadow_likeness(own, behind.rgb, SHADOW_TINT);
    return mix(UNSEEN_WEIGHT, PLATE_WEIGHT * cue, behind.a) *
           float(is_inside(from, textureSize(plate, 0)));
}

// A match says most if it lies where this pixel would, had the subject only moved and changed size.
// That tells a leg from a fence of its colour, and the shadow that goes along from a wheel.
float place_cue(ivec2 pixel)
{
    vec3 then = texelFetch(key_pose, ivec2(0), 0).xyz, now = texelFetch(pose, ivec2(0), 0).xyz;
    vec2 expected = then.xy + (vec2(pixel) + velocity - now.xy) * then.z / now.z;
    vec4 found = texelFetch(matches, pixel, 0);
    return PLACE_WEIGHTS.y * cauchy(squared(found.xy - expected), PLACE_SCALE * then.z) +
           PLACE_WEIGHTS.x * cauchy(squared(found.zw - expected), PLACE_SCALE * then.z);
}

// The flow drags a little of the subject on to the background, which then stays behind.
float flow_cues(ivec2 pixel, vec4 moved, vec2 by_camera)
{
    float past = sample_at(history, vec2(pixel) + moved.xy).x;
    float moving = distance_log_odds(distance(moved.xy, velocity), distance(moved.xy, by_camera),
                                     MOTION_NOISE);
    moving *= moving > 0.0 ? MOVING_WEIGHT : LEFT_BEHIND_WEIGHT * past;
    return moved.z * (HISTORY_WEIGHT * (2.0 * past - 1.0) + moving) +
           CHANGING_WEIGHT * (moved.z - moved.w);
}

// The other cues only tell the subject from the known background, so they would take a passer-by
// for it. This is how far a pixel looks unlike the subject, unless its flow leads there.
float outlier_cue(ivec2 pixel, vec4 moved, float match_error)
{
    float followed = sample_at(probability, vec2(pixel) + moved.xy).x *
                     smoothstep(LOST, FOLLOWED, moved.w);
    return (1.0 - followed) *
           max(distance_log_odds(OUTLIER_ERROR * usual_match_error, match_error, NOISE), 0.0);
}

vec4 shade(ivec2 pixel)
{
    vec3 own = texelFetch(colour, pixel, 0).rgb;
    vec4 moved = texelFetch(motion, pixel, 0), around = sample_cells(camera, vec2(pixel), CELL);
    vec2 match = texelFetch(resemblance, pixel, 0).xy;
    vec2 shares = texelFetch(colour_model, colour_bin(own, 0), 0).xy;
    return vec4(BIAS + KEY_WEIGHT * match.x + place_cue(pixel) -
                OUTLIER_WEIGHT * outlier_cue(pixel, moved, match.y) +
                dot(COLOUR_WEIGHTS, log(shares + LEAST_SHARE)) + plate_cue(pixel, own) +
                flow_cues(pixel, moved, around.xy) +
                DEEP_WEIGHT * smoothstep(DEEP.x, DEEP.y, around.z));
}
