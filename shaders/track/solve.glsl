// Each cell's step, from the equations of moments.glsl. A wide window gives a steady step, and a
// narrow one departs from that as far as its own texture supports.
#include "track/nodes.glsl"

uniform sampler2D tensors, pulls;

const float WIDE_DAMPING = 2.0, NARROW_DAMPING = 12.0;
const float LONGEST_STEP = 1.0; // nodes

vec2 solve(vec3 tensor, vec2 pull, vec2 prior, float damping)
{
    // Taking the grain out of a tensor can leave it below zero.
    float least = 0.5 * (tensor.x + tensor.z) - length(vec2(0.5 * (tensor.x - tensor.z), tensor.y));
    damping -= min(least, 0.0);
    vec3 h = tensor + (damping - min(least, 0.0)) * vec3(1.0, 0.0, 1.0);
    return mat2(h.z, -h.y, -h.y, h.x) * (pull + damping * prior) / (h.x * h.z - h.y * h.y);
}

vec4 shade(ivec2 cell)
{
    load_nodes(tensors);
    vec3 wide = vec3(0.0), narrow = vec3(0.0);
    vec4 pull = vec4(0.0);
    for (int i = 0; i < 25; i++) {
        vec2 tap = square_tap(i, 5);
        vec2 weights = exp2(-dot(tap, tap) * vec2(0.2, 1.0));
        vec3 tensor = at(tensors, vec2(cell) + tap).xyz;
        wide += weights.x * tensor;
        narrow += weights.y * tensor;
        pull += weights.xxyy * at(pulls, vec2(cell) + tap).xyxy;
    }
    vec2 step = solve(narrow, pull.zw, solve(wide, pull.xy, vec2(0.0), WIDE_DAMPING), NARROW_DAMPING);
    return vec4(step * min(1.0, LONGEST_STEP / (length(step) + 1e-9)), 1.0, 0.0);
}
