// Where each cell of the surface has gone, beyond the edit's last step (xy, in the key's nodes), and
// the weight of that (z). The tracker's place does not drift, so it counts where it is trusted.
// Elsewhere the flow carries a cell that was in sight.
#include "retouch/window.glsl"
#include "track/affine.glsl"

uniform sampler2D mesh, support, sight, key_slopes; // over the key's window
uniform sampler2D onward;                           // over the last one
uniform sampler2D offsets, motion, camera;          // the tracker's, over this one

const float FLOW_WEIGHT = 0.25;
const float FAR_WEIGHT = 0.01;    // away from the edit, which may be another thing's surface
const float FLAT_WEIGHT = 0.15;   // of a cell with no texture
const float TEXTURE = 3.0;        // the slope, in grey levels a node, that gives half of the rest
const float GUESS_WEIGHT = 0.002; // of going on as before or, out of the window, with the camera
const float REACH = 3.0;          // nodes: a longer jump needs the others to be silent

float texture_about(vec2 centre)
{
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 slope = clamp(at(key_slopes, centre + 2.0 * square_tap(i, 2)).yz, -1e3, 1e3);
        sum += 0.25 * dot(slope, slope);
    }
    return FLAT_WEIGHT + sum / (sum + TEXTURE * TEXTURE);
}

// Moves `node` to where the tracker has `place`, and returns the trust there.
float seek(vec2 place, inout vec2 node)
{
    mat2 forward = mat2(turn) * (key_window.z / window.z);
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
    vec2 place = cell_centre(cell), before = to_pixel(key_window, place) + texelFetch(mesh, cell, 0).xy;
    vec2 last = to_node(last_window, before), expected = to_node(window, before + speed);

    vec2 flowed = last + at(onward, last).xy;
    vec4 back = at(motion, flowed);
    float by_flow = (1.0 - at(sight, place).x) * back.w * float(is_on_grid(last) && is_on_grid(flowed)) *
                    float(distance(flowed + back.xy, last) < 1.0);
    vec2 start = by_flow > 0.2 ? flowed : expected, tracked = start;
    float trust = seek(place, tracked);
    float jump = distance(tracked, start) / REACH;
    trust *= 0.03 + 0.97 / (1.0 + jump * jump * jump * jump);
    by_flow *= FLOW_WEIGHT * (1.0 - trust);

    vec2 guess = is_on_grid(last) ? expected : last - affine_offset(camera, last, 1.0 / texel);
    vec2 node = (trust * tracked + by_flow * flowed + GUESS_WEIGHT * guess) / (trust + by_flow + GUESS_WEIGHT);
    float near = nearness(texelFetch(support, cell, 0).x);
    float weight = (trust + by_flow + GUESS_WEIGHT) * texture_about(place) * (FAR_WEIGHT + near * near);
    return vec4((node - expected) * window.z / key_window.z, weight, 0.0);
}
