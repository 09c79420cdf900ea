// Builds GrabCut's colour histograms: scatters every second pixel of a box, each way, into those of
// the subject where its label is positive, and else into those of the background.
#include "subject/histogram_bins.glsl"

uniform sampler2D colour, paint, labels;
uniform ivec2 corner; // of the box
uniform float margin; // a label nearer to 0 counts for neither side

ivec2 scatter(ivec2 item)
{
    int histogram = item.x % HISTOGRAMS;
    ivec2 pixel = corner + 2 * ivec2(item.x / HISTOGRAMS, item.y);
    float label = fetch_clamped(labels, pixel).x;
    ivec2 bin = histogram == 0   ? colour_bin(fetch_clamped(colour, pixel).rgb, 0)
                : histogram == 1 ? colour_bin(fetch_clamped(paint, pixel).rgb, 1)
                               : TOTAL_BIN;
    return abs(label) < margin ? ivec2(-1) : bin + ivec2(0, label > 0.0 ? HISTOGRAM_SIDE : 0);
}
