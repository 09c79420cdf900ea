// The first half of a Lucas-Kanade step against the key's frame, which keeps the source coordinates
// from drifting: each cell's normal equations, with robust weights.
// xyz: the structure tensor's xx, xy and yy. w: the grain's energy, which was left out of xx and
// yy.
// Second output, xy: the right-hand side.
#include "track/cells.glsl"
#include "track/nodes.glsl"

uniform sampler2D offsets, gradients, key_gradients, gain;

const float NOISE = 3.0;        // grey levels
const float REACH = 1.0;        // nodes: a difference that takes a longer step is an outlier
const float OFFSET_SHARE = 0.5; // of a cell's mean difference, taken to be shading
const float EDGE_NOISE = 0.05;  // variance for each unit of squared gradient

vec4 shade(ivec2 cell, out vec4 second)
{
    load_nodes(offsets);
    vec2 centre = cell_centre(cell);
    float local_gain = dot(at(gain, centre).rgb, LUMA);
    vec3 tensor = vec3(0.0);
    vec4 sums = vec4(0.0, 0.0, 0.0, 1e-6);
    vec2 rhs = vec2(0.0);
    float grain = 0.0;
    // The Jacobian of the warp takes the key's gradients into this frame.
    vec2 across =
        at(offsets, centre + vec2(1.5, 0.5)).xy - at(offsets, centre + vec2(-1.5, 0.5)).xy;
    vec2 down = at(offsets, centre + vec2(0.5, 1.5)).xy - at(offsets, centre + vec2(0.5, -1.5)).xy;
    bool is_seamless =
        continues(vec2(0.0), across, vec2(3.0, 0.0)) && continues(vec2(0.0), down, vec2(0.0, 3.0));
    mat2 jacobian = mat2(1.0) + mat2(across, down) * (is_seamless ? 1.0 / 3.0 : 0.0);
    for (int i = 0; i < CELL * CELL; i++) {
        vec2 node = centre + square_tap(i, CELL), source = node + at(offsets, node).xy;
        vec3 own = at(gradients, node).xyz, in_key = local_gain * at(key_gradients, source).xyz;
        // Grain adds to the gradients, and would shorten the step. It is their difference.
        vec2 gradient = 0.5 * (own.yz + in_key.yz * jacobian), noise = own.yz - gradient;
        float difference = own.x - in_key.x;
        float inlier =
            1.0 / (1.0 + difference * difference /
                             (4.0 * NOISE * NOISE + REACH * REACH * dot(gradient, gradient)));
        // Strong edges would otherwise decide alone.
        float weight = float(is_on_grid(source) && is_on_grid(node)) * inlier * inlier /
                       (NOISE * NOISE + EDGE_NOISE * dot(gradient, gradient));
        tensor += weight * (gradient.xxy * gradient.xyy - noise.xxy * noise.xyy);
        grain += weight * 0.5 * dot(noise, noise);
        rhs += weight * difference * gradient;
        sums += weight * vec4(gradient, difference, 1.0);
    }
    vec2 mean_gradient = OFFSET_SHARE * sums.xy / sums.w;
    second = vec4(rhs - mean_gradient * sums.z, 0.0, 0.0);
    return vec4(tensor - mean_gradient.xxy * sums.xyy, grain);
}
