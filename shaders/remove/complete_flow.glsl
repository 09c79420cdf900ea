// Divides the sums from push-pull by their weights. That gives each cell, also in the hole, the
// residual motion of the background (xy) and that of the nearest surface (zw).
#include "remove/parallax.glsl"

uniform sampler2D background, nearest;

vec4 shade(ivec2 cell)
{
    return vec4(foretold_residual(cell) + mean_of(texelFetch(background, cell, 0)).xy,
                mean_of(texelFetch(nearest, cell, 0)).xy);
}
