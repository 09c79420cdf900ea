// How far the key's paint is made of lines and edges, by the coherence of its structure tensor.
// Grain, dots and cross-hatching are not, and nor is a grade, whose detail is the footage's own.
// All channels: from 0 to 1, for each cell.
#include "paint/graded.glsl"
#include "track/cells.glsl"
#include "track/nodes.glsl"

uniform sampler2D tensors; // from structure_tensor.glsl, sampled linearly

const float GRAINY = 0.4, LINED = 0.6; // coherences
const float BLANK = 1.0;               // squared grey levels: flat paint counts as lined

vec4 shade(ivec2 cell)
{
    load_nodes(tensors);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 25; i++) {
        vec3 tensor = vec3(0.0);
        for (int j = 0; j < 4; j++)
            tensor += 0.25 * at(tensors,
                                cell_centre(cell) + 2.0 * square_tap(i, 5) + square_tap(j, 2) * 2.0)
                                 .xyz;
        sum += vec2((length(tensor.xy) + BLANK) / (tensor.z + BLANK), 1.0);
    }
    return vec4(!is_graded(cell) ? smoothstep(GRAINY, LINED, sum.x / sum.y) : 0.0);
}
