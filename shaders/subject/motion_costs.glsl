// Steps for flood.glsl that cost as much as the motion jumps. Parallax changes it smoothly, and is
// free. But so does flow that has only spread from the subject over a plain ground, which pays a
// toll.
#include "subject/geodesic_costs.glsl"
#include "subject/common.glsl"

uniform sampler2D residual;

const float SMOOTH_PIXELS = 0.04, SMOOTH_SHARE = 0.02; // of the residual motion
const float TOLL_SHARE = 0.03;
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
