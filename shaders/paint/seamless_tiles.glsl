// Marks the tiles that rendering can draw by its quick path.
// All channels: 1 if no node in the tile or next to it lies at a seam, and else 0.
#include "paint/nnf.glsl"
#include "track/cells.glsl"
#include "track/nodes.glsl"

uniform sampler2D nnf; // sampled linearly

vec4 shade(ivec2 tile)
{
    load_nodes(nnf);
    float seams = 0.0;
    for (int i = 0; i < 9; i++)
        seams += near_seam(at(nnf, cell_centre(tile) + 2.0 * square_tap(i, 3)));
    return vec4(seams == 0.0);
}
