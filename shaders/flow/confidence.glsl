// Rates each motion for the weighted median, by a forward-backward check. If that fails, two pixels
// map to the same point, and the one that fits it worse is occluded or wrong.
// Output: the motion (xy), the change of luma (z), and the confidence from 0 to about 1 (w).
#include "common/fetch.glsl"
#include "common/robust.glsl"
#include "flow/round_trip.glsl"

uniform sampler2D flow, reverse;
uniform sampler2D matched, reverse_matched; // the patches' change of luma (z) and residual (w)

const float NOISE = 4.0; // squared grey levels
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
