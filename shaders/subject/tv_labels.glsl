// The primal solution of the total variation problem: the data term plus the dual field's
// divergence.
// Output: the label (x), positive on the subject, and -1 outside the problem's bounds.
#include "subject/tv_dual.glsl"

vec4 shade(ivec2 pixel)
{
    vec2 own = dual_at(pixel).zw;
    float received = own.x + own.y - dual_at(pixel + LEFT).z - dual_at(pixel + UP).w;
    float side = terms_at(pixel).x + received;
    return vec4(clamp(pixel, bounds.xy, bounds.zw) == pixel ? side : -1.0);
}
