// Semi-Lagrangian advection: moves a field of offsets along a backward motion, which is the flow or
// a step of registration.
// xy: the new offset. z: the field's trust times the motion's validity. w: the field's w.
#include "track/nodes.glsl"

uniform sampler2D field, motion;
uniform float spacing; // of the motion's texels, in nodes

vec4 shade(ivec2 node)
{
    load_nodes(field);
    vec2 extent = spacing * vec2(textureSize(motion, 0));
    vec3 moved = textureLod(motion, (vec2(node) + 0.5) / extent, 0.0).xyz;
    vec4 found = sample_field(field, vec2(node) + moved.xy);
    return vec4(moved.xy + found.xy, moved.z * found.z, found.w);
}
