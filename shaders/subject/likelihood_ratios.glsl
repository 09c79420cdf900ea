// Turns GrabCut's histograms into its colour model.
// Output, by bin: the log of how much likelier its colour is on the subject than elsewhere (x).
#include "subject/histogram_counts.glsl"

const float LEAST_SHARE = 0.001; // of all pixels, so that no colour is impossible

vec4 shade(ivec2 texel)
{
    vec2 shares = smoothed_at(texel) / (both_at(TOTAL_BIN) + 1.0) + LEAST_SHARE;
    return vec4(log(shares.y / shares.x));
}
