// Sums up the rated flow for the camera's fit, leaving out pixels that are known to move. Flow
// along an edge is a guess, so a cell's weight grows with the smaller eigenvalue of its structure
// tensor.
// Output, by cell: the mean flow (xy) and its weight (z). Second output: the share that changed
// (x).
#include "subject/common.glsl"

uniform sampler2D ahead;     // the flow, its confidence, and whether the pixel has changed
uniform sampler2D gradients; // of the key's frame
uniform sampler2D evidence;  // of motion, from nearer frames

const float CLEAR_GRADIENT = 2.0; // grey levels a pixel

vec4 shade(ivec2 cell, out vec4 second)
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
    float least = 0.5 * (tensor.x + tensor.z) -
                  length(vec2(0.5 * (tensor.x - tensor.z), tensor.y));
    sum.xy /= max(sum.z, 1e-6);
    sum.z *= 1.0 - cauchy(squared(sqrt(max(least, 0.0))), CLEAR_GRADIENT);
    second = vec4(sum.w / float(CELL * CELL));
    return vec4(sum.xy, sum.z / float(CELL * CELL), 0.0);
}
