// The background's drift (xy) and the nearest surface's (zw), from their spread sums.
#include "remove/common.glsl"

uniform sampler2D background, nearest;

vec4 shade(ivec2 cell)
{
    return vec4(mean_of(texelFetch(background, cell, 0)).xy, mean_of(texelFetch(nearest, cell, 0)).xy);
}
