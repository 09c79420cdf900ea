// Draws the matte at the nodes. Where the outline has moved nearly as the flow predicts, it is
// blended with the last matte, so that it does not jitter.
// Output: the matte (x). Second output: the outline's confidence from 0 to 1 (x).
#include "subject/outline_normal.glsl"

uniform sampler2D probability, pooled_odds, motion;
uniform sampler2D last_matte;
uniform float scale;  // nodes to a pixel of the probability
uniform float memory; // the last matte's largest share

const float INSIDE_PIXELS = 2.0; // where the flow is the subject's own
const float CONTRAST = 1.1; // so that a probability that is nearly sure gives 0 or 1
const float JITTER = 0.35, LEAP = 0.7; // changes of the matte
const float BAND = 0.1;                // a matte this near to 0 or 1 is not blended
const float HALF_WIDTH = 0.8;          // log odds from a confidence of a half to one of 1
const vec2 NO_OUTLINE = vec2(1e-3, 1e-4); // added to the sums: no outline gives confidence 1

vec4 shade(ivec2 node, out vec4 second)
{
    vec2 at = (vec2(node) + 0.5) / scale - 0.5;
    vec2 sum = sample_at(pooled_odds, (at + 0.5) / float(BLOCK) - 0.5).xy + NO_OUTLINE;
    second = vec4(smoothstep(-HALF_WIDTH, HALF_WIDTH, sum.x / sum.y));
    vec3 gradient = gradient_at(probability, at);
    float matte = clamp(0.5 + CONTRAST * (gradient.z - 0.5), 0.0, 1.0);
    if (memory == 0.0)
        return vec4(matte);
    vec4 moved = sample_at(motion, at + INSIDE_PIXELS * direction_of(gradient.xy));
    float last = sample_at(last_matte, vec2(node) + scale * moved.xy).x;
    float holds = moved.z * (1.0 - smoothstep(JITTER, LEAP, abs(last - matte)));
    return vec4(mix(matte, last, memory * holds * smoothstep(0.0, BAND, min(matte, 1.0 - matte))));
}
