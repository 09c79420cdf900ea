// Grows a mask by `reach` pixels both ways along `direction`.

#include "synth/grid.glsl"

uniform sampler2D mask;
uniform ivec2 direction;
uniform int reach;

vec4 shade(ivec2 pixel)
{
    load_grid();
    float marked = 0.0;
    ivec2 at = pixel - reach * direction, step = abs(direction); // computed, as in load_grid()
    for (int left = 2 * reach; left >= 0; left--, at += step)
        marked = max(marked, FETCH(mask, node_at(at), node_texel).x);
    return vec4(marked);
}
