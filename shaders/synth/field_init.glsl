// Starts a field with random matches.

#include "common/random.glsl"
#include "synth/grid.glsl"

uniform uint seed;

vec4 shade(ivec2 node)
{
    uint state = random_start(seed, node);
    vec2 span = vec2(match_bounds.zw - match_bounds.xy + 1);
    return vec4(nearest_allowed(match_bounds.xy + ivec2(random_pair(state) * span)), 0.0, 0.0);
}
