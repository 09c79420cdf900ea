// 1 for each tile that shows the key as it is: in one tracked piece that neither fades nor answers to
// the footage. That holds for the nodes around it too, which its pixels lie between.
#include "track/cells.glsl"
#include "track/nodes.glsl"

uniform sampler2D shown, wide_luma, fine_luma; // all sampled linearly

vec4 shade(ivec2 tile)
{
    load_nodes(shown);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 9; i++) {
        vec2 among_four = cell_centre(tile) + 2.0 * square_tap(i, 3);
        vec4 own = at(shown, among_four);
        vec2 place = among_four + own.xy;
        sum += abs(own.zwzw) + abs(between_cells(wide_luma, place)) + abs(between_cells(fine_luma, place));
    }
    return vec4(sum == vec4(0.0));
}
