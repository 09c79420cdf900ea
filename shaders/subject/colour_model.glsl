// A moving average of the histograms of count_colours.glsl, which follows a subject as it turns or
// its light changes.
// Output, by bin: its share of the background (x) and of the subject (y).
#include "subject/histogram_counts.glsl"

uniform sampler2D colour_model; // the last frame's
uniform vec2 totals, rates;     // of each side: its pixels, and the share of this frame

vec4 shade(ivec2 texel)
{
    vec2 shares = smoothed_at(texel) / (totals + 1.0);
    return vec4(mix(texelFetch(colour_model, texel, 0).xy, shares, rates), 0.0, 0.0);
}
