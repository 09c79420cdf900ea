// Rates the flow from the key's frame to a later one. Confidence takes both texture and a passed
// forward-backward check.
// Output: the flow (xy), its confidence (z), and whether the pixel's colour has changed (w).
#include "subject/warp_error.glsl"

uniform sampler2D flow, reverse;
uniform sampler2D gradients; // of the key's frame

const float MISS_PIXELS = 0.5, MISS_SHARE = 0.08; // of the motion
const float FAINT_GRADIENT = 0.5, CLEAR_GRADIENT = 2.0; // grey levels a pixel

vec4 shade(ivec2 pixel)
{
    vec2 moved = texelFetch(flow, pixel, 0).xy;
    vec2 to = vec2(pixel) + moved;
    float miss = length(moved + sample_at(reverse, to).xy);
    float consistency = cauchy(squared(miss), MISS_PIXELS + MISS_SHARE * length(moved));
    consistency *= float(is_inside(to, textureSize(flow, 0)));
    float gradient = length(texelFetch(gradients, pixel, 0).yz);
    return vec4(moved, consistency * smoothstep(FAINT_GRADIENT, CLEAR_GRADIENT, gradient),
                smoothstep(GRAIN, 2.0 * GRAIN, warp_error(pixel, vec2(0.0))));
}
