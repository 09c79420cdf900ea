// Smooths the structure tensor, and says where the shock filter is to act.
// xy: the cosine and sine of twice the gradient's angle, times the coherence. z: the filter's
// strength, which is the key's linedness at a seam, and 0 elsewhere.
#include "paint/nnf.glsl"
#include "track/cells.glsl"
#include "track/nodes.glsl"

uniform sampler2D tensors, nnf, linedness; // all sampled linearly
uniform float spacing;                     // nodes

const float FAINT = 0.5; // squared grey levels

vec4 shade(ivec2 pixel)
{
    load_nodes(nnf);
    vec2 node = vec2(pixel);
    vec3 tensor = vec3(0.0, 0.0, 9.0 * FAINT);
    for (int i = 0; i < 9; i++)
        tensor += at(tensors, node + spacing * square_tap(i, 3)).xyz;
    vec4 own = at(nnf, node);
    return vec4(tensor.xy / tensor.z, near_seam(own) * between_cells(linedness, node + own.xy).x,
                0.0);
}
