// The guides that come from the footage, in the key's light. Output: the edge guide, which is grey
// less its blur. Second output: the context, which is that blur and the roughness about a node.
#include "track/cells.glsl"
#include "track/nodes.glsl"

uniform sampler2D slopes, cells, gain;

const float ROUGHNESS_LEVELS = 24.0; // for each doubling

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(slopes);
    vec2 node = vec2(pixel), wide = vec2(0.0);
    float light = dot(at(gain, node).rgb, LUMA);
    for (int i = 0; i < 4; i++)
        wide += between_cells(cells, node + 6.0 * square_tap(i, 2)).xy / (4.0 * light);
    second = vec4(wide.x, ROUGHNESS_LEVELS * log2(1.0 + wide.y), 0.0, 0.0) / 255.0;
    return vec4((at(slopes, node).x / light - wide.x + 128.0) / 255.0);
}
