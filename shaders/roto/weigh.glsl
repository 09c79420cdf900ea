// The log odds that a pixel shows the subject: a sum of cues that fail in different places.
#include "roto/units.glsl"

uniform sampler2D colour, motion;
uniform sampler2D costs;          // of the two matches in the key
uniform sampler2D belief, plate;  // the last frame's
uniform sampler2D layers, nearby; // by cell: the two motions, and the blurred survey
uniform vec2 velocity;

const float MATCH_WEIGHT = 5.0, PLATE_WEIGHT = 2.0, MOTION_WEIGHT = 1.0;
const float CARRIED_WEIGHT = 0.6, SHAPE_WEIGHT = 0.5, NEARNESS_WEIGHT = 0.3, BIAS = -0.5;

// Differences below these are noise.
const float MATCH_NOISE = 2.0, PLATE_NOISE = 3.0; // grey levels
const float MOTION_NOISE = 0.5;                   // pixels
const float PLATE_CHANGE = 15.0;                  // grey levels that speak for neither side
const float UNSEEN = 0.15; // what was never seen as background may well be subject

// Positive if the pixel is nearer to the subject.
float compare(float to_subject, float to_background, float noise)
{
    return log((to_background + noise) / (to_subject + noise));
}

float plate_cue(ivec2 pixel, vec2 background_motion)
{
    vec2 from = vec2(pixel) + background_motion;
    vec4 behind = sample_at(plate, from);
    float change = GREY_LEVELS * distance(behind.rgb, texelFetch(colour, pixel, 0).rgb);
    float cue = min(log((change + PLATE_NOISE) / PLATE_CHANGE), 1.2);
    return is_inside(from, textureSize(plate, 0)) ? mix(UNSEEN, cue, behind.a) : 0.0;
}

// The last matte moved in one piece, which still holds where the flow fails.
float shape_cue(ivec2 pixel)
{
    float sum = 0.0;
    for (int i = 0; i < 4; i++)
        sum += sample_at(belief, vec2(pixel) + velocity + 3.0 * vec2(i & 1, i >> 1) - 1.5).x;
    return 0.5 * sum - 1.0;
}

vec4 shade(ivec2 pixel)
{
    vec4 moved = texelFetch(motion, pixel, 0), layer = sample_cells(layers, pixel);
    vec2 cost = texelFetch(costs, pixel, 0).xy;
    float own_motion =
        compare(distance(moved.xy, layer.zw), distance(moved.xy, layer.xy), MOTION_NOISE);
    float carried = 2.0 * sample_at(belief, vec2(pixel) + moved.xy).x - 1.0;
    return vec4(BIAS + MATCH_WEIGHT * compare(cost.x, cost.y, MATCH_NOISE) +
                PLATE_WEIGHT * plate_cue(pixel, layer.xy) + MOTION_WEIGHT * moved.z * own_motion +
                CARRIED_WEIGHT * moved.w * carried + SHAPE_WEIGHT * shape_cue(pixel) +
                NEARNESS_WEIGHT * log(sample_cells(nearby, pixel).w + 0.01));
}
