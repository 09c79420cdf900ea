// Picks the cells on which the model of the background can rely. Such a cell is trusted throughout,
// has no seam, matches the frame, and has a corner (Noble's measure) that fixes its position.
// xy: the cell's mean offset. z: the confidence in it. w: its mismatch.
#include "track/cells.glsl"
#include "track/mismatch.glsl"
#include "track/nodes.glsl"

uniform sampler2D offsets, colour, gradients, key_colour, gain;

const float FIT = 1.0, UNFIT = 2.5; // mismatches
const float TEXTURE = 4.0;          // grey levels a node, for a confidence of a half
const float FLAT_SHARE = 0.02;      // the confidence of a cell with no texture
const float MOST_SCATTER = 2.5;     // nodes

vec4 shade(ivec2 cell)
{
    load_nodes(offsets);
    vec2 centre = cell_centre(cell), first = at(offsets, centre - 0.5).xy;
    vec4 local_gain = at(gain, centre), sums = vec4(0.0);
    vec3 tensor = vec3(0.0);
    float trust = 1.0;
    for (int i = 0; i < CELL * CELL; i++) {
        vec2 node = centre + square_tap(i, CELL),
             gradient = clamp(at(gradients, node).yz, -1e6, 1e6);
        vec3 own = at(offsets, node).xyz;
        trust = min(trust, own.z * float(is_on_grid(node) && is_on_grid(node + own.xy)));
        sums +=
            vec4(own.xy - first, dot(own.xy - first, own.xy - first),
                 squared_difference(at(colour, node), local_gain * at(key_colour, node + own.xy)));
        tensor += gradient.xxy * gradient.xyy;
    }
    sums /= float(CELL * CELL);
    tensor /= float(CELL * CELL);
    float mismatch = mismatch_of(sums.w, tensor.x + tensor.z);
    float corner =
        max(tensor.x * tensor.z - tensor.y * tensor.y, 0.0) / (tensor.x + tensor.z + 1.0);
    float confidence = trust * (1.0 - smoothstep(FIT, UNFIT, mismatch)) *
                       float(sums.z - dot(sums.xy, sums.xy) < MOST_SCATTER * MOST_SCATTER) *
                       (FLAT_SHARE + corner / (corner + TEXTURE * TEXTURE));
    return vec4(first + sums.xy, confidence, mismatch);
}
