// Each cell's step, from the equations of moments.glsl. A wide window gives a steady step, and a
// narrow one departs from that as far as its own texture supports.
#include "track/nodes.glsl"

uniform sampler2D tensors, pulls;
uniform float caution; // how much grain holds a step back

const float WIDE_DAMPING = 2.0, NARROW_DAMPING = 12.0;
const float LONGEST_STEP = 1.0; // nodes
const float CHANCE = 0.05; // of the grain: this much texture may be an accident of it

// A Wiener estimate: along a direction that has more grain than texture, the pull is just noise.
vec2 solve(vec4 sums, vec2 pull, vec2 prior, float damping)
{
    vec2 skew = vec2(0.5 * (sums.x - sums.z), sums.y);
    float spread = length(skew);
    vec2 detail = max(0.5 * (sums.x + sums.z) + vec2(spread, -spread) - CHANCE * caution * sums.w, 0.0);
    vec2 gains = 1.0 / (detail + damping * (1.0 + caution * sums.w / (detail + 1e-6)));
    skew *= (gains.x - gains.y) / (2.0 * spread + 1e-9);
    mat2 filtered = mat2(0.5 * (gains.x + gains.y)) + mat2(skew.x, skew.y, skew.y, -skew.x);
    return prior + filtered * (pull - mat2(sums.xy, sums.yz) * prior);
}

vec4 shade(ivec2 cell)
{
    load_nodes(tensors);
    vec4 wide = vec4(0.0), narrow = vec4(0.0), pull = vec4(0.0);
    for (int i = 0; i < 25; i++) {
        vec2 tap = square_tap(i, 5);
        vec2 weights = exp2(-dot(tap, tap) * vec2(0.2, 1.0));
        vec4 tensor = at(tensors, vec2(cell) + tap);
        wide += weights.x * tensor;
        narrow += weights.y * tensor;
        pull += weights.xxyy * at(pulls, vec2(cell) + tap).xyxy;
    }
    vec2 step = solve(narrow, pull.zw, solve(wide, pull.xy, vec2(0.0), WIDE_DAMPING), NARROW_DAMPING);
    return vec4(step * min(1.0, LONGEST_STEP / (length(step) + 1e-9)), 1.0, 0.0);
}
