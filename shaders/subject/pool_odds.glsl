// Sums the outline's weighted log odds over a Gaussian window about each block, and adds a share of
// the last frame's sums, so that the confidence is smooth in space and time.
// Output, by block: the sum of the weighted log odds (x), and that of the weights (y).
#include "subject/common.glsl"

uniform sampler2D outline_odds;
uniform sampler2D pooled_odds; // the last frame's output
uniform sampler2D layers;      // by cell: the subject's motion back to that frame (zw)
uniform float memory;

const int TAPS = 10; // a side, each the mean of four pixels
const float SIGMA_PIXELS = 3.0;

vec4 shade(ivec2 block)
{
    vec2 centre = (vec2(block) + 0.5) * float(BLOCK);
    vec2 texel = 1.0 / vec2(textureSize(outline_odds, 0));
    vec2 sum = vec2(0.0);
    for (int i = 0; i < TAPS * TAPS; i++) {
        vec2 offset = 2.0 * square_tap(i, TAPS);
        sum += exp(-0.5 * dot(offset, offset) / (SIGMA_PIXELS * SIGMA_PIXELS)) *
               textureLod(outline_odds, (centre + offset) * texel, 0.0).xy;
    }
    vec2 from = vec2(block) + sample_cells(layers, vec2(ivec2(centre)), CELL).zw / float(BLOCK);
    if (memory > 0.0)
        sum += memory * sample_at(pooled_odds, from).xy;
    return vec4(sum, 0.0, 0.0);
}
