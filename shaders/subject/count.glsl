// Counts every second pixel of a box into the histograms of its side.
#include "subject/bins.glsl"

uniform sampler2D colour, paint, enclosure, labels;
uniform ivec2 corner;
uniform float margin; // a label nearer to 0 counts for neither side

ivec2 scatter(ivec2 item)
{
    int feature = item.x % FEATURES;
    ivec2 pixel = corner + 2 * ivec2(item.x / FEATURES, item.y);
    float label = textureLod(labels, (vec2(pixel) + 0.5) / vec2(textureSize(colour, 0)), 0.0).x;
    ivec2 bin = feature == 0   ? colour_bin(fetch_clamped(colour, pixel).rgb, 0)
                : feature == 1 ? colour_bin(fetch_clamped(paint, pixel).rgb, 1)
                               : enclosure_bin(fetch_clamped(enclosure, pixel).x);
    return abs(label) < margin ? ivec2(-1) : bin + ivec2(0, label > 0.0 ? SQUARE : 0);
}
