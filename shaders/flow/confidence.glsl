// Marks each motion with how far it is to be believed. If the reverse flow does not lead back, two
// pixels claim one position, and the one that fits it worse is occluded or wrong.
// Output: the motion, the change of luma, and the trust from 0 to about 1.
#include "common/fetch.glsl"
#include "common/robust.glsl"

uniform sampler2D flow, reverse;
uniform sampler2D matched, reverse_matched; // from densify.glsl

const float ROUND_TRIP_SCALE = 1.0; // pixels
const float NOISE = 4.0;     // squared grey levels
const float LOSING_SHARE = 0.2, WINNING_SHARE = 0.6; // the rival's, of both residuals
const float WINNER_CONFIDENCE = 0.5;
const float LEAST_CONFIDENCE = 0.005;

vec4 shade(ivec2 pixel)
{
    vec2 texel = TEXEL_SIZE(flow), motion = FETCH(flow, pixel, texel).xy;
    vec2 position = vec2(pixel) + motion, miss = motion + FETCH(reverse, position, texel).xy;
    vec4 match = FETCH(matched, pixel, texel);
    float rival = FETCH(reverse_matched, position, texel).w;
    float share = rival / (rival + match.w + NOISE);
    float consistency = cauchy(squared(miss), ROUND_TRIP_SCALE);
    float wins = WINNER_CONFIDENCE * smoothstep(LOSING_SHARE, WINNING_SHARE, share);
    return vec4(motion, match.z, max(max(consistency, wins), LEAST_CONFIDENCE));
}
