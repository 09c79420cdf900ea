// Starts the segmenter at a key, from labels of any size that are above `middle` on the subject.
// Output: the probability, 0 or 1 (x). Second output: the first matches, both the pixel itself.
#include "subject/common.glsl"

uniform sampler2D labels;
uniform ivec2 size;
uniform float middle;

vec4 shade(ivec2 pixel, out vec4 second)
{
    second = vec2(pixel).xyxy;
    return vec4(sample_over(labels, pixel, size).x > middle);
}
