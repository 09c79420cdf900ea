// The tracked offsets, without trust where they go against the user's mask or guides.
#define STEERED
#include "paint/steering.glsl"

uniform sampler2D offsets;

vec4 shade(ivec2 pixel)
{
    load_nodes(offsets);
    vec2 node = vec2(pixel);
    vec4 own = at(offsets, node);
    own.z *= float(steering_error(node, node + own.xy) < STEERING_LIMIT);
    return own;
}
