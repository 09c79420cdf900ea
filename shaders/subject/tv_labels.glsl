// The evidence as the cut has evened it out: positive on the subject.
#include "subject/tv_dual.glsl"

vec4 shade(ivec2 pixel)
{
    vec2 own = dual_at(pixel).zw;
    float received = own.x + own.y - dual_at(pixel + LEFT).z - dual_at(pixel + UP).w;
    float side = terms_at(pixel).x + received;
    return vec4(clamp(pixel, bounds.xy, bounds.zw) == pixel ? side : -1.0);
}
