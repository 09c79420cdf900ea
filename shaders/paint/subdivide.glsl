// Upsamples a guide of the key bilinearly, to `subdivision` points for each node's spacing. The
// first point lies on node 0.
#include "common/sampling.glsl"

uniform sampler2D nodes; // sampled linearly
uniform float subdivision;

vec4 shade(ivec2 point)
{
    return sample_at(nodes, vec2(point) / subdivision);
}
