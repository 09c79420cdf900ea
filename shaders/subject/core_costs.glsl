// Costs for a minimax distance that finds the subject's connected parts. Paths start free on the
// core, the cells that surely move, and cost 1 once they leave the subject.
// Output: the cost of starting here (x), and of a step right (y) and down (z).
#include "subject/common.glsl"

uniform sampler2D labels, core;

vec4 shade(ivec2 pixel)
{
    float is_off = float(texelFetch(labels, pixel, 0).x <= 0.0);
    bool is_core = sample_over(core, pixel, textureSize(labels, 0)).x > 0.5;
    return vec4(is_core ? is_off : 1.0, is_off, is_off, 0.0);
}
