// Costs for the geodesic distance from the key's outline. Where the outline was not drawn and lies
// on no edge of the footage it is a guess, so the distance starts higher there.
// Output: the cost of starting here (x), and of a step right (y) and down (z).
#include "subject/geodesic_costs.glsl"
#include "subject/common.glsl"

uniform sampler2D probability, separability;
uniform bool is_drawn;
uniform float step_length;

const ivec2 WAYS[4] = ivec2[](LEFT, RIGHT, UP, DOWN);
const float GUESS_PIXELS = 12.0;
const float CLEAR_EDGE_SHARE = 0.8; // of that, which a clear edge takes off
const float FAINT_EDGE = 0.3, CLEAR_EDGE = 0.7; // separabilities

vec4 shade(ivec2 pixel)
{
    float beside = 1.0;
    for (int i = 0; i < 4; i++)
        beside = min(beside, fetch_clamped(probability, pixel + WAYS[i]).x);
    bool is_outline = texelFetch(probability, pixel, 0).x > 0.5 && beside <= 0.5;
    float is_clear = smoothstep(FAINT_EDGE, CLEAR_EDGE, texelFetch(separability, pixel, 0).x);
    float guess = is_drawn ? 0.0 : 1.0 - CLEAR_EDGE_SHARE * is_clear;
    return vec4(is_outline ? GUESS_PIXELS * guess : UNREACHED, step_length, step_length, 0.0);
}
