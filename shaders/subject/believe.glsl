// The belief at a key, from labels of any size that are above `middle` on the subject. Second
// output: its first matches, which are the pixel itself.

uniform sampler2D labels;
uniform vec2 size;
uniform float middle;

vec4 shade(ivec2 pixel, out vec4 second)
{
    second = vec2(pixel).xyxy;
    return vec4(textureLod(labels, (vec2(pixel) + 0.5) / size, 0.0).x > middle);
}
