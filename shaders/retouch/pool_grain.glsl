// The grain of the whole window, from the blocks of measure_grain.glsl. Edges and errors of
// tracking only ever add to a block's, so this takes their lower quartile.
#include "common/colour.glsl"

uniform sampler2D deviations;

const float QUARTILE_SHARE = 0.88;             // of the true deviation, in grain alone
const vec2 VISIBLE = vec2(0.6, 1.2) * LEVEL; // less is rounding or compression
const float MOST_GRAIN = 32.0 * LEVEL;

vec4 shade(ivec2 pixel)
{
    int side = textureSize(deviations, 0).x, count = side * side;
    vec2 quartile = vec2(1.0);
    for (int i = 0; i < count; i++) {
        vec2 own = texelFetch(deviations, ivec2(i % side, i / side), 0).xy, rank = vec2(0.0);
        for (int j = 0; j < count; j++)
            rank += step(texelFetch(deviations, ivec2(j % side, j / side), 0).xy, own);
        quartile = min(quartile, own + step(rank, vec2(0.25 * float(count))));
    }
    vec2 grain = quartile / QUARTILE_SHARE;
    grain *= smoothstep(VISIBLE.x, VISIBLE.y, grain) * step(grain, vec2(MOST_GRAIN));
    return vec4(grain, 0.0, 0.0);
}
