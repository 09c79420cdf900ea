// On the kept pixels that touch a marked one: how far the matched patch is off there. Elsewhere 0.
// second: 1 on those pixels.

#include "synth/grid.glsl"

uniform sampler2D field, marked, initial, style;

float mark_at(ivec2 node)
{
    return texelFetch(marked, node_at(node), 0).x;
}

vec4 shade(ivec2 node, out vec4 second)
{
    load_grid();
    const ivec2 RIGHT = ivec2(1, 0), DOWN = ivec2(0, 1);
    float beside = mark_at(node - RIGHT) + mark_at(node + RIGHT) + mark_at(node - DOWN) +
        mark_at(node + DOWN);
    bool on_seam = mark_at(node) == 0.0 && beside > 0.0;
    second = vec4(on_seam);
    return on_seam ? texelFetch(initial, node, 0) - texelFetch(style, match_of(field, node), 0) :
        vec4(0.0);
}
