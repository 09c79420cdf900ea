// Sums up the saliency for the host, which chooses a threshold from it.
// Output, by cell: the mean saliency (x), and the same weighted by the motion's confidence (y).
#include "subject/saliency_measure.glsl"

vec4 shade(ivec2 cell)
{
    vec2 sum = vec2(0.0);
    for (int i = 0; i < CELL * CELL; i++) {
        ivec2 pixel = cell * CELL + ivec2(i % CELL, i / CELL);
        vec4 own = fetch_clamped(residual, pixel);
        sum += saliency_at(pixel) * vec2(1.0, own.z * own.w);
    }
    return vec4(sum / float(CELL * CELL), 0.0, 0.0);
}
