// The segmenter's classifier: a weighted sum of cues that fail in different places. They are the
// resemblance to the key, the difference from the plate, motion, history, shape and nearness.
// Output: the log odds that the pixel shows the subject (x).
#include "subject/common.glsl"

uniform sampler2D colour;
uniform sampler2D motion;      // the flow, its consistency (z), and that with the colours' too (w)
uniform sampler2D resemblance; // to the key's subject: log odds (x), and the match's error (y)
uniform sampler2D probability, history, plate; // the last frame's
uniform sampler2D layers; // by cell: the motion of the background (xy) and of the subject (zw)
uniform sampler2D camera; // by cell: its motion (xy), and the subject's share of the area (z)
uniform vec2 velocity;
// The subject's means of `resemblance`, which worsen as it turns or its illumination changes.
uniform float key_resemblance, usual_match_error;

const float KEY_WEIGHT = 2.5, FITTING_KEY_WEIGHT = 3.5;
const float PLATE_WEIGHT = 2.0, MOTION_WEIGHT = 0.9, LOCAL_MOTION_WEIGHT = 0.3;
const float HISTORY_WEIGHT = 1.4, SHAPE_WEIGHT = 0.5, NEARNESS_WEIGHT = 0.35, BIAS = 0.1;
const float OUTLIER_LOOK_WEIGHT = 7.0, OUTLIER_MOTION_WEIGHT = 1.5;

const float OUTLIER_ERROR = 1.6;   // times the usual one
const float OUTLIER_MOTION = 10.0; // pixels from the subject's velocity
const float LEAST_NEARNESS = 0.005;
const float MOTION_NOISE = 1.0;  // pixels
const float PLATE_NOISE = 3.0;   // grey levels
const float PLATE_CHANGE = 15.0; // grey levels that speak for neither side
const float UNSEEN = 0.25;       // what was never seen as background may well be subject
const float MOST_PLATE_CUE = 1.2, MOST_KEY_RESEMBLANCE = 0.7; // log odds
const float LOST = 0.05, FOLLOWED = 0.3;                      // consistencies of the flow

float motion_cue(vec2 own, vec2 background, vec2 subject)
{
    return distance_log_odds(distance(own, subject), distance(own, background), MOTION_NOISE);
}

// Where the subject moves with the background, the plate would only repeat the last matte's errors.
float plate_cue(ivec2 pixel, vec4 layer)
{
    vec2 from = vec2(pixel) + layer.xy;
    vec4 behind = sample_at(plate, from);
    float change = GREY_LEVELS * distance(behind.rgb, texelFetch(colour, pixel, 0).rgb);
    float apart = distance(layer.xy, layer.zw);
    float cue = min(log((change + PLATE_NOISE) / PLATE_CHANGE), MOST_PLATE_CUE);
    cue *= apart / (apart + MOTION_NOISE);
    return is_inside(from, textureSize(plate, 0)) ? mix(UNSEEN, cue, behind.a) : 0.0;
}

// The last matte moved in one piece, which still holds where the flow fails.
float shape_cue(ivec2 pixel)
{
    float sum = 0.0;
    for (int i = 0; i < 4; i++)
        sum += sample_at(probability, vec2(pixel) + velocity + 3.0 * vec2(i & 1, i >> 1) - 1.5).x;
    return 0.5 * sum - 1.0;
}

// The other cues only tell the subject from the known background, so they would take a passer-by
// for it. This is how far a pixel looks or moves unlike the subject, unless its flow leads there.
float outlier_cue(ivec2 pixel, vec4 moved, float match_error)
{
    float look =
        max(distance_log_odds(OUTLIER_ERROR * usual_match_error, match_error, PLATE_NOISE), 0.0);
    float speed = -log(cauchy(squared(distance(moved.xy, velocity)), OUTLIER_MOTION));
    float followed = sample_at(probability, vec2(pixel) + moved.xy).x *
                     smoothstep(LOST, FOLLOWED, moved.w);
    return (1.0 - followed) *
           (OUTLIER_LOOK_WEIGHT * look + OUTLIER_MOTION_WEIGHT * moved.z * speed);
}

vec4 shade(ivec2 pixel)
{
    vec4 moved = texelFetch(motion, pixel, 0), layer = sample_cells(layers, vec2(pixel), CELL);
    vec4 around = sample_cells(camera, vec2(pixel), CELL);
    vec2 match = texelFetch(resemblance, pixel, 0).xy;
    float past = sample_at(history, vec2(pixel) + moved.xy).x;
    float by_flow =
        HISTORY_WEIGHT * (2.0 * past - 1.0) +
        MOTION_WEIGHT * motion_cue(moved.xy, around.xy, velocity) +
        LOCAL_MOTION_WEIGHT * motion_cue(moved.xy, layer.xy, layer.zw);
    float key_weight =
        KEY_WEIGHT + FITTING_KEY_WEIGHT * clamp(key_resemblance, 0.0, MOST_KEY_RESEMBLANCE);
    return vec4(BIAS + key_weight * match.x + moved.z * by_flow -
                outlier_cue(pixel, moved, match.y) + PLATE_WEIGHT * plate_cue(pixel, layer) +
                SHAPE_WEIGHT * shape_cue(pixel) + NEARNESS_WEIGHT * log(around.z + LEAST_NEARNESS));
}
