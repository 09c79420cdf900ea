// The log odds that the outline is right at this pixel. A right one has clear subject just inside
// it, matches a patch near the key's outline, and has different motions on its two sides.
// Output: the log odds times a weight (x), and that weight (y), which is 0 away from the outline.
#include "subject/outline_normal.glsl"

uniform sampler2D probability, odds, resemblance, matches, motion, difference;
uniform sampler2D key_distance; // the distance from the key's outline
uniform ivec4 bounds;        // the first and last pixel that may be read
uniform float backdrop_weight;
uniform bool is_key; // where only that distance is known

// In log odds.
const float ODDS_WEIGHT = 0.5, RESEMBLANCE_WEIGHT = 4.0, DISTANCE_WEIGHT = 1.2, MOTION_WEIGHT = 0.7;
const float BIAS = -1.1, KEY_BIAS = 2.5;
const float MOST_ODDS = 7.0, MOST_RESEMBLANCE = 2.0;
const float MOTION_NOISE = 0.3; // pixels
const float SIDE_PIXELS = 3.0;  // from the outline to where each side is pure
const float BAND = 0.2;         // a probability this near to 0 or 1 is off the outline

vec4 read(sampler2D image, vec2 at)
{
    return texelFetch(image, clamp(ivec2(at + 0.5), bounds.xy, bounds.zw), 0);
}

float look_cue(vec2 at)
{
    return ODDS_WEIGHT * clamp(read(odds, at).x, -MOST_ODDS, MOST_ODDS) +
           RESEMBLANCE_WEIGHT * clamp(read(resemblance, at).x, -MOST_RESEMBLANCE, MOST_RESEMBLANCE);
}

vec4 shade(ivec2 pixel)
{
    vec2 at = vec2(pixel);
    vec3 gradient = gradient_at(probability, at);
    vec2 inward = direction_of(gradient.xy);
    vec2 inside = at + SIDE_PIXELS * inward, outside = at - SIDE_PIXELS * inward;
    float key_offset = fetch_clamped(key_distance, ivec2(read(matches, at).xy)).x;
    float motion_jump = distance(read(motion, inside).xy, read(motion, outside).xy);
    float cues = BIAS + 0.5 * (look_cue(at + inward) + look_cue(inside)) +
                 MOTION_WEIGHT * log(motion_jump + MOTION_NOISE) +
                 backdrop_weight * max(-read(difference, outside).x, 0.0);
    float weight = length(gradient.xy) * smoothstep(0.0, BAND, min(gradient.z, 1.0 - gradient.z));
    float log_odds = (is_key ? KEY_BIAS : cues) - DISTANCE_WEIGHT * log(key_offset + 1.0);
    return vec4(weight * log_odds, weight, 0.0, 0.0);
}
