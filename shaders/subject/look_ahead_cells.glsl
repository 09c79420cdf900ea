// Sums up a cell of ahead.glsl: the mean of the flow (xy), the weight of that (z), and the share of
// the cell that has changed (w). Flow along an edge is a guess, so the weight takes texture both
// ways.
#include "subject/common.glsl"

uniform sampler2D ahead, gradients;
uniform sampler2D evidence; // so far

const float CLEAR_GRADIENT = 2.0; // grey levels a pixel

vec4 shade(ivec2 cell)
{
    vec4 sum = vec4(0.0);
    vec3 tensor = vec3(0.0);
    for (int i = 0; i < CELL * CELL; i++) {
        ivec2 pixel = cell * CELL + ivec2(i % CELL, i / CELL);
        vec4 own = fetch_clamped(ahead, pixel);
        vec2 gradient = fetch_clamped(gradients, pixel).yz;
        own.z *= float(fetch_clamped(evidence, pixel).x <= 0.0);
        sum += vec4(own.z * own.xy, own.zw);
        tensor += gradient.xxy * gradient.xyy / float(CELL * CELL);
    }
    float least = 0.5 * (tensor.x + tensor.z) - length(vec2(0.5 * (tensor.x - tensor.z), tensor.y));
    sum.xy /= max(sum.z, 1e-6);
    sum.z *= 1.0 - cauchy(squared(sqrt(max(least, 0.0))), CLEAR_GRADIENT);
    return vec4(sum.xy, sum.zw / float(CELL * CELL));
}
