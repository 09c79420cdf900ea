// The matte at the nodes. Second output: its sureness.
#include "subject/units.glsl"

uniform sampler2D belief;
uniform float scale; // nodes to a pixel of the belief

vec4 shade(ivec2 node, out vec4 second)
{
    vec2 at = (vec2(node) + 0.5) / scale - 0.5;
    float sum = 0.0;
    for (int i = 0; i < 4; i++)
        sum += sample_at(belief, at + vec2(i & 1, i >> 1) - 0.5).x;
    second = vec4(1.0);
    return vec4(0.25 * sum);
}
