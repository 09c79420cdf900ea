// Marks each tile of 4 by 4 nodes in whose patches no channel has changed by `threshold` or more.
// Whole tiles rest, because neighbouring pixels run in lockstep and only save time together.

#include "synth/grid.glsl"

uniform sampler2D before, after, before_high, after_high;
uniform float threshold;

vec4 shade(ivec2 tile)
{
    load_grid();
    vec4 change = vec4(0.0);
    for (int y = -radius; y < 4 + radius; y++) {
        for (int x = -radius; x < 4 + radius; x++) {
            ivec2 node = node_at(4 * tile + ivec2(x, y));
            change =
                max(change, abs(FETCH(after, node, node_texel) - FETCH(before, node, node_texel)));
#if STYLE_PLANES > 1
            change = max(change, abs(FETCH(after_high, node, node_texel) -
                                     FETCH(before_high, node, node_texel)));
#endif
        }
    }
    return vec4(all(lessThan(change, vec4(threshold))));
}
