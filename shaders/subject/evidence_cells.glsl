// Averages evidence over a window of about two cells a side, so that stray pixels start no subject.
// Output, by cell: the mean (x).
#include "subject/common.glsl"

uniform sampler2D evidence;

const int TAPS = 6; // a side
const float SPACING_PIXELS = 3.0;

vec4 shade(ivec2 cell)
{
    vec2 first = (vec2(cell) + 0.5) * float(CELL) - 0.5 - 0.5 * SPACING_PIXELS * float(TAPS - 1);
    float sum = 0.0;
    for (int i = 0; i < TAPS * TAPS; i++)
        sum += sample_at(evidence, first + SPACING_PIXELS * vec2(i % TAPS, i / TAPS)).x;
    return vec4(sum / float(TAPS * TAPS));
}
