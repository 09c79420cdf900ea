// Inverts a flow by fixed-point iteration. At a pixel that nothing maps to, the iteration does not
// converge, and the occlusion check then finds it.
// Output: the flow of the other direction (xy).
#include "common/sampling.glsl"

uniform sampler2D flow;

const int ITERATIONS = 6;

vec4 shade(ivec2 pixel)
{
    vec2 inverse_motion = vec2(0.0);
    for (int i = 0; i < ITERATIONS; i++)
        inverse_motion = -sample_at(flow, vec2(pixel) + inverse_motion).xy;
    return vec4(inverse_motion, 0.0, 0.0);
}
