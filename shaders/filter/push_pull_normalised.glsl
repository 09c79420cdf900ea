// One level of normalised push-pull: values times their weight (xy) and that weight (z), over the
// coarser level's estimate, which shows through where the weight is low.
#include "common/sampling.glsl"

uniform sampler2D fine, coarse;
uniform float coarse_weight;

vec4 shade(ivec2 cell)
{
    vec3 own = texelFetch(fine, cell, 0).xyz;
    vec2 wide = sample_at(coarse, 0.5 * vec2(cell) - 0.25).xy;
    return vec4((own.xy + coarse_weight * wide) / (own.z + coarse_weight), 0.0, 0.0);
}
