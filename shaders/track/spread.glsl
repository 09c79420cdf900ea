// One level of push-pull: weighted values (xy times z) over the estimate of the coarser level,
// which shows through where their weight is low.
#include "flow/sampling.glsl"

uniform sampler2D weighted, coarse;
uniform float coarse_weight;

vec4 shade(ivec2 cell)
{
    vec3 own = texelFetch(weighted, cell, 0).xyz;
    vec2 wide = sample_at(coarse, 0.5 * vec2(cell) - 0.25).xy;
    return vec4((own.xy + coarse_weight * wide) / (own.z + coarse_weight), 0.0, 0.0);
}
