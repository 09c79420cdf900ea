// 1 for each tile of 4 by 4 nodes of which none is searched. Second output: 1 if no patch of a
// searched node reaches it either, so that it needs no vote.
// open_levels and shift_and_level are as in open_levels.glsl.
#include "common/fetch.glsl"

uniform sampler2D open_levels;
uniform ivec2 shift_and_level;
uniform int reach; // of a patch, in nodes

vec4 shade(ivec2 tile, out vec4 second)
{
    vec2 texel = TEXEL_SIZE(open_levels), most = vec2(0.0);
    int spacing = 1 << shift_and_level.x, first = -abs(reach), end = 4 - first;
    for (int y = first; y < end; y++) {
        for (int x = first; x < end; x++) {
            float levels = FETCH(open_levels, (4 * tile + ivec2(x, y)) * spacing, texel).x;
            most = max(most, vec2(((x | y) & ~3) == 0 ? levels : 0.0, levels));
        }
    }
    vec2 is_closed = step(255.0 * most, vec2(float(shift_and_level.y) + 0.5));
    second = is_closed.yyyy;
    return is_closed.xxxx;
}
