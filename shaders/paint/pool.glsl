// Average pooling: each cell's mean of the nodes in a window twice its size, in all channels.
#include "track/cells.glsl"
#include "track/nodes.glsl"

uniform sampler2D values; // sampled linearly

vec4 shade(ivec2 cell)
{
    load_nodes(values);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 16; i++)
        sum += at(values, cell_centre(cell) + 2.0 * square_tap(i, 4));
    return sum / 16.0;
}
