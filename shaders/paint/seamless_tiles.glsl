// 1 for each tile with no seam among its nodes or those around it, which its pixels lie between.
#include "track/cells.glsl"
#include "track/nodes.glsl"

uniform sampler2D nnf; // sampled linearly

vec4 shade(ivec2 tile)
{
    load_nodes(nnf);
    float seams = 0.0;
    for (int i = 0; i < 9; i++)
        seams += at(nnf, cell_centre(tile) + 2.0 * square_tap(i, 3)).w;
    return vec4(seams == 0.0);
}
