// Which way the lines run about each node, as the first two terms of tensor.glsl over the third (xy),
// and how much they need joining (z): at a seam, as far as the key's paint there is lined.
#include "track/cells.glsl"
#include "track/nodes.glsl"

uniform sampler2D tensors, nnf, linedness; // all sampled linearly
uniform float spacing;                       // nodes

const float FAINT = 0.5; // squared grey levels

vec4 shade(ivec2 pixel)
{
    load_nodes(nnf);
    vec2 node = vec2(pixel);
    vec3 tensor = vec3(0.0, 0.0, 9.0 * FAINT);
    for (int i = 0; i < 9; i++)
        tensor += at(tensors, node + spacing * square_tap(i, 3)).xyz;
    vec4 own = at(nnf, node);
    return vec4(tensor.xy / tensor.z, own.w * between_cells(linedness, node + own.xy).x, 0.0);
}
