// Sums up the flow in each cell, as a motion_cell: its mean (xy), the confidence in it (z), and the
// share of the cell that is hole (w). Confidence is 0 in and near the hole, and low where the cell
// is occluded, flat, or unlike the last frame.
// Second output: the background's residual where that motion leads in the last frame (xy), and the
// reference that the cell's centre used there (z).
#include "remove/sources.glsl"

uniform sampler2D flow, occlusion, frame, previous, mask, previous_mask, sources, last_residuals;

const float FLAT_VARIANCE = 10.0 * LEVEL * LEVEL; // of luma, at which texture counts a half
const float FLAT_CONFIDENCE = 0.1;
const float OCCLUSION_LOSS = 0.99; // of confidence
const float VARIANCE_SHARE = 0.25; // that is allowed as further squared error

// A hole distorts the flow up to about a cell away.
bool is_near_hole(ivec2 pixel, vec2 motion)
{
    return is_hole(mask, pixel) || is_bar(mask, pixel) ||
           is_hole(previous_mask, ivec2(round(vec2(pixel) + motion)));
}

vec4 shade(ivec2 cell, out vec4 second)
{
    ivec2 size = textureSize(flow, 0), centre = cell * cell_side + cell_side / 2;
    vec2 motion = vec2(0.0), moments = vec2(0.0);
    float error = 0.0, confidence = 1.0, occluded = 0.0, hole_share = 0.0;
    for (int tap = 0; tap < CELL_TAPS; tap++) {
        ivec2 pixel = min(stratified_tap(cell, tap), size - 1);
        vec2 own = texelFetch(flow, pixel, 0).xy, last = vec2(pixel) + own;
        vec3 colour = texelFetch(frame, pixel, 0).rgb;
        float luma = dot(colour, LUMA);
        motion += own / float(CELL_TAPS);
        moments += vec2(luma, luma * luma) / float(CELL_TAPS);
        error += squared(colour - sample_at(previous, last).rgb) / float(3 * CELL_TAPS);
        occluded += texelFetch(occlusion, pixel, 0).r / float(CELL_TAPS);
        hole_share += float(is_hole(mask, pixel)) / float(CELL_TAPS);
        if (is_near_hole(centre + 2 * (pixel - centre) + 1, own) || !is_inside(last, size))
            confidence = 0.0;
    }
    float variance = max(moments.y - moments.x * moments.x, 0.0);
    float mismatch = error / (COLOUR_SCALE * COLOUR_SCALE + VARIANCE_SHARE * variance);
    confidence *= (1.0 - OCCLUSION_LOSS * occluded) / (1.0 + mismatch * mismatch) *
                  mix(FLAT_CONFIDENCE, 1.0, variance / (variance + FLAT_VARIANCE));
    second = vec4(sample_at(last_residuals, vec2(cell) + motion / float(cell_side)).xy,
                  source_at(sources, centre).reference, 0.0);
    return vec4(motion, hole_share > 0.0 ? 0.0 : confidence, hole_share);
}
