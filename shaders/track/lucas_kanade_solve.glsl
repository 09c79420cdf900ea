// The second half of a Lucas-Kanade step: solves the cells' normal equations over two Gaussian
// windows. The wide one gives a stable step, which is the prior for the narrow one.
// xy: the step, in nodes. z: 1, so that advection by it keeps the trust.
#include "track/nodes.glsl"

uniform sampler2D tensors, rhs_sums;
uniform float caution; // how much grain holds a step back

const float WIDE_DAMPING = 2.0, NARROW_DAMPING = 12.0; // added to the eigenvalues
const vec2 WINDOW_FALLS = vec2(0.2, 1.0); // wide and narrow: octaves for each squared cell
const float LONGEST_STEP = 1.0;           // nodes
const float CHANCE = 0.05;                // the share of the grain that may pass for texture

// Damped least squares, with a Wiener filter along each eigenvector of the tensor: in a direction
// that has more grain than texture, the right-hand side is only noise.
vec2 solve(vec4 sums, vec2 rhs, vec2 prior, float damping)
{
    vec2 skew = vec2(0.5 * (sums.x - sums.z), sums.y);
    float anisotropy = length(skew);
    vec2 eigenvalues = max(
        0.5 * (sums.x + sums.z) + vec2(anisotropy, -anisotropy) - CHANCE * caution * sums.w, 0.0);
    vec2 inverses = 1.0 / (eigenvalues + damping * (1.0 + caution * sums.w / (eigenvalues + 1e-6)));
    skew *= (inverses.x - inverses.y) / (2.0 * anisotropy + 1e-9);
    mat2 damped_inverse =
        mat2(0.5 * (inverses.x + inverses.y)) + mat2(skew.x, skew.y, skew.y, -skew.x);
    return prior + damped_inverse * (rhs - mat2(sums.xy, sums.yz) * prior);
}

vec4 shade(ivec2 cell)
{
    load_nodes(tensors);
    vec4 wide = vec4(0.0), narrow = vec4(0.0), rhs = vec4(0.0);
    for (int i = 0; i < 25; i++) {
        vec2 tap = square_tap(i, 5);
        vec2 weights = exp2(-dot(tap, tap) * WINDOW_FALLS);
        vec4 tensor = at(tensors, vec2(cell) + tap);
        wide += weights.x * tensor;
        narrow += weights.y * tensor;
        rhs += weights.xxyy * at(rhs_sums, vec2(cell) + tap).xyxy;
    }
    vec2 step = solve(narrow, rhs.zw, solve(wide, rhs.xy, vec2(0.0), WIDE_DAMPING), NARROW_DAMPING);
    return vec4(step * min(1.0, LONGEST_STEP / (length(step) + 1e-9)), 1.0, 0.0);
}
