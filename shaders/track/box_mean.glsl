// One direction of a separable box filter: the mean of five nodes, in all channels.
#include "track/nodes.glsl"

uniform sampler2D values;
uniform vec2 direction;

vec4 shade(ivec2 node)
{
    load_nodes(values);
    vec4 sum = vec4(0.0);
    for (int i = -2; i <= 2; i++)
        sum += at(values, vec2(node) + float(i) * direction);
    return sum / 5.0;
}
