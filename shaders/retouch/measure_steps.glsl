// Measures how far each cell of the mesh has moved beyond the edit's last step (xy, in the key's
// nodes), and the weight of that measurement (z). The tracker does not drift, so it is used where
// it is trusted. Elsewhere the flow carries the cells that were visible.
#include "retouch/window.glsl"
#include "track/affine.glsl"

uniform sampler2D mesh, support, visibility, key_slopes; // over the key's window
uniform sampler2D onward, last_holdout;                  // over the last one
uniform sampler2D offsets, motion, camera, holdout;      // over this one

const float FLOW_WEIGHT = 0.25;
const float FAR_WEIGHT = 0.01;    // away from the edit, which may be another thing's surface
const float FLAT_WEIGHT = 0.15;   // of a cell with no texture
const float TEXTURE = 3.0;        // the slope, in grey levels a node, that gives half of the rest
const float GUESS_WEIGHT = 0.002; // of going on as before or, out of the window, with the camera
const float JUMP_WEIGHT = 0.03;   // of the tracker, where it is far from the flow
const float JUMP = 3.0;           // nodes: at this distance from the flow it counts about half
const float USABLE_FLOW = 0.2;    // the confidence from which the search starts at the flow

float texture_weight(vec2 centre)
{
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 slope = clamp(at(key_slopes, centre + 2.0 * square_tap(i, 2)).yz, -1e3, 1e3);
        sum += 0.25 * dot(slope, slope);
    }
    return FLAT_WEIGHT + sum / (sum + TEXTURE * TEXTURE);
}

// Inverts the tracker's field by fixed-point iteration: moves `node` to where the frame shows
// `place` of the key. Returns the trust there, or 0 if that does not converge.
float invert_offsets(vec2 place, inout vec2 node)
{
    mat2 forward = mat2(jacobian) * (key_window.z / window.z);
    vec4 found;
    vec2 miss;
    for (int round = 0; round < 3; round++) {
        found = sample_field(offsets, node);
        miss = place - node - found.xy;
        node += forward * miss;
    }
    return found.z * float(is_on_grid(node) && length(miss) < 0.5);
}

vec4 shade(ivec2 cell)
{
    load_nodes(offsets);
    vec2 place = cell_centre(cell);
    vec2 before = to_pixel(key_window, place) + texelFetch(mesh, cell, 0).xy;
    vec2 last = to_node(last_window, before), expected = to_node(window, before + speed);

    // The flow counts only where it passes the forward-backward check.
    vec2 flowed = last + at(onward, last).xy;
    vec4 back = at(motion, flowed);
    float by_flow = (1.0 - at(visibility, place).x) * back.w *
                    (1.0 - max(at(last_holdout, last).x, at(holdout, expected).x)) *
                    float(is_on_grid(last) && is_on_grid(flowed)) *
                    float(distance(flowed + back.xy, last) < 1.0);
    vec2 start = by_flow > USABLE_FLOW ? flowed : expected, tracked = start;
    float trust = invert_offsets(place, tracked);
    float jump = distance(tracked, start) / JUMP;
    trust *= JUMP_WEIGHT + (1.0 - JUMP_WEIGHT) / (1.0 + jump * jump * jump * jump);
    trust *= 1.0 - at(holdout, tracked).x;
    by_flow *= FLOW_WEIGHT * (1.0 - trust);

    vec2 guess = is_on_grid(last) ? expected : last - affine_offset(camera, last, 1.0 / texel);
    float total = trust + by_flow + GUESS_WEIGHT;
    vec2 node = (trust * tracked + by_flow * flowed + GUESS_WEIGHT * guess) / total;
    float near = nearness(texelFetch(support, cell, 0).x);
    float weight = total * texture_weight(place) * (FAR_WEIGHT + near * near);
    return vec4((node - expected) * window.z / key_window.z, weight, 0.0);
}
