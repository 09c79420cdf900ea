// Resamples the flow at the nodes, and says where it holds.
// xy: the flow to the previous frame, in nodes. z: its validity, which is 1 where the node was
// visible in that frame and 0 where it is new. w: the same, but also 0 where the frames look
// unlike.
#include "common/sampling.glsl"
#include "track/mismatch.glsl"
#include "track/nodes.glsl"

uniform sampler2D flow, occlusion;      // at least as fine as the nodes
uniform sampler2D gradients, last_grey; // at the nodes
uniform float node_size;                // in the flow's pixels

const float ALIKE = 1.5, UNLIKE = 4.0; // mismatches

vec4 shade(ivec2 node)
{
    load_nodes(gradients);
    vec2 pixel = (vec2(node) + 0.5) * node_size - 0.5;
    // Imported motion may mark unknown pixels with huge values.
    vec2 motion = clamp(sample_at(flow, pixel).xy / node_size, -1.0 / texel, 1.0 / texel);
    float validity = 1.0 - sample_at(occlusion, pixel).r;
    vec3 own = at(gradients, vec2(node)).xyz;
    float change = own.x - at(last_grey, vec2(node) + motion).r;
    float mismatch = mismatch_of(change * change, dot(own.yz, own.yz));
    return vec4(motion, validity,
                mismatch < UNLIKE ? validity * (1.0 - smoothstep(ALIKE, UNLIKE, mismatch)) : 0.0);
}
