// Starts one object's segmenter at a key.
// Output: the probability (x), which is the share of the shrunk pixel that the object covers.
// Second output: the first matches, both the pixel itself.
#include "roto/key.glsl"

uniform int object, scale;

vec4 shade(ivec2 pixel, out vec4 second)
{
    float sum = 0.0;
    for (int y = 0; y < scale; y++) {
        for (int x = 0; x < scale; x++) {
            int marked;
            float cover = key_cover(key_colour(pixel * scale + ivec2(x, y)), marked);
            sum += marked == object ? cover : 0.0;
        }
    }
    second = vec2(pixel).xyxy;
    return vec4(sum / float(scale * scale));
}
