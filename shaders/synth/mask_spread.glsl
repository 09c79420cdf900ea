// Grows a mask by `reach` pixels both ways along `direction`.

#include "synth/grid.glsl"

uniform sampler2D mask;
uniform ivec2 direction;
uniform int reach;

vec4 shade(ivec2 pixel)
{
    load_grid();
    float marked = 0.0;
    for (int i = -reach; i <= reach; i++)
        marked = max(marked, texelFetch(mask, node_at(pixel + i * direction), 0).x);
    return vec4(marked);
}
