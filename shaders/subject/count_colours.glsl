// Scatters each pixel of a box into the colour histogram of the subject or of the background.
#include "subject/histogram_bins.glsl"

uniform sampler2D colour, probability;
uniform ivec2 corner; // of the box

ivec2 scatter(ivec2 item)
{
    bool is_subject = texelFetch(probability, corner + item, 0).x > 0.5;
    return colour_bin(texelFetch(colour, corner + item, 0).rgb, 0) +
           ivec2(0, is_subject ? HISTOGRAM_SIDE : 0);
}
