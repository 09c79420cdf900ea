// The probability at a key, from labels of any size that are above `middle` on the subject. Second
// output: its first matches, which are the pixel itself.
#include "subject/common.glsl"

uniform sampler2D labels;
uniform ivec2 size;
uniform float middle;

vec4 shade(ivec2 pixel, out vec4 second)
{
    second = vec2(pixel).xyxy;
    return vec4(sample_over(labels, pixel, size).x > middle);
}
