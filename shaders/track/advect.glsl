// Moves a field of offsets along a motion: the flow, or the steps of a registration, which lie on
// cells. The field's z ends where the motion's does.
#include "track/nodes.glsl"

uniform sampler2D field, motion;
uniform float spacing; // of the motion's texels, in nodes

vec4 shade(ivec2 node)
{
    load_nodes(field);
    vec3 moved = textureLod(motion, (vec2(node) + 0.5) / (spacing * vec2(textureSize(motion, 0))), 0.0).xyz;
    vec4 found = sample_field(field, vec2(node) + moved.xy);
    return vec4(moved.xy + found.xy, moved.z * found.z, found.w);
}
