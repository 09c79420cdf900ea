// Classifies the key's paint by the statistics of its gradients. For each cell, from 0 to 1:
// - x: soft paint, whose tones change gradually. A grade does not count, as it has a base layer.
// - y: flat colour.
// - z: hatching or bold grain, whose tone is the density of its marks.
#include "paint/graded.glsl"
#include "track/cells.glsl"
#include "track/nodes.glsl"

uniform sampler2D tensors; // from structure_tensor.glsl
uniform float unit;        // nodes

const int SIDE = 18;
// Evenness, mean(sqrt(gradient))^2 / mean(gradient): 1 if all are alike, and 0 for rare steps.
const float STEPPED = 0.55, GRADUAL = 0.8, FLAT = 0.25, NOT_FLAT = 0.45;
// In grey levels a pixel, over all channels.
const float FAINT_GRADIENT = 0.1, MILD_MARKS = 16.0, BOLD_MARKS = 28.0;

vec4 shade(ivec2 cell)
{
    load_nodes(tensors);
    // About two units. A power of two, so that neighbouring cells share their samples.
    float spacing = exp2(floor(log2(unit) + 1.5));
    vec2 mean = vec2(0.0);
    for (int i = 0; i < SIDE * SIDE; i++) {
        float gradient =
            sqrt(at(tensors, floor(cell_centre(cell) + spacing * square_tap(i, SIDE))).z);
        mean += vec2(sqrt(gradient), gradient) / float(SIDE * SIDE);
    }
    float evenness = mean.x * mean.x / (mean.y + FAINT_GRADIENT);
    float is_even = !is_graded(cell) ? smoothstep(STEPPED, GRADUAL, evenness) : 0.0;
    float is_bold = smoothstep(MILD_MARKS, BOLD_MARKS, mean.y);
    return vec4(is_even * (1.0 - is_bold), 1.0 - smoothstep(FLAT, NOT_FLAT, evenness),
                is_even * is_bold, 0.0);
}
