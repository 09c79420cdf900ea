// Costs for the geodesic distance that measures motion saliency. A step costs as much as the
// residual motion jumps, so smooth parallax is free. Flow that has leaked from the subject over a
// plain background is smooth too, so motion of low confidence pays a toll.
// Output: the cost of starting here (x), and of a step right (y) and down (z).
#include "subject/geodesic_costs.glsl"
#include "subject/common.glsl"

uniform sampler2D residual; // the motion (xy), and two confidences in it (zw)

const float SMOOTH_PIXELS = 0.04, SMOOTH_SHARE = 0.02; // of the residual motion
const float TOLL_SHARE = 0.03; // of its speed
const float BOTTOM_SHARE = 0.3; // of its speed: the cost of starting at the bottom

float jump(vec2 a, vec2 b)
{
    return max(distance(a, b) - SMOOTH_PIXELS - SMOOTH_SHARE * min(length(a), length(b)), 0.0);
}

vec4 shade(ivec2 pixel)
{
    ivec2 size = textureSize(residual, 0);
    vec4 own = texelFetch(residual, pixel, 0);
    float speed = length(own.xy), toll = TOLL_SHARE * speed * (1.0 - own.z * own.w);
    float at_bottom = pixel.y == size.y - 1 ? BOTTOM_SHARE * speed : UNREACHED;
    float start = min(cost_at_border(pixel, size), at_bottom);
    return vec4(start, toll + jump(own.xy, fetch_clamped(residual, pixel + RIGHT).xy),
                toll + jump(own.xy, fetch_clamped(residual, pixel + DOWN).xy), 0.0);
}
