// One step of Chambolle's dual ascent for total variation, with Nesterov's momentum as in FISTA.
// Once it has converged, the sign of the primal solution is the minimum cut.
// Output: the extrapolated dual field (xy), and the dual field itself (zw).
#include "subject/tv_dual.glsl"

uniform float momentum;

const float STEP = 0.125; // the largest that is stable on a grid

vec4 shade(ivec2 pixel)
{
    vec4 own = dual_at(pixel);
    vec2 right = dual_at(pixel + RIGHT).xy, down = dual_at(pixel + DOWN).xy;
    vec2 term = terms_at(pixel);
    float here = term.x + own.x + own.y - dual_at(pixel + LEFT).x - dual_at(pixel + UP).y;
    vec2 next = vec2(
        terms_at(pixel + RIGHT).x + right.x + right.y - own.x - dual_at(pixel + RIGHT + UP).y,
        terms_at(pixel + DOWN).x + down.x + down.y - own.y - dual_at(pixel + DOWN + LEFT).x);
    vec2 field = (own.xy + STEP * (next - here)) * vec2(lessThan(pixel, bounds.zw));
    field /= max(length(field) / term.y, 1.0);
    return vec4(field + momentum * (field - own.zw), field);
}
