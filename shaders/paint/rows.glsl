// Packs a picture of 8 bits for cubic.glsl: a texel holds the pixel before it, its own and the next
// two, a word each with the first channel in the lowest byte.
#include "flow/sampling.glsl"

uniform sampler2D picture;

uvec4 shade(ivec2 pixel)
{
    uvec4 words;
    for (int x = 0; x < 4; x++) {
        uvec4 bytes = uvec4(fetch_clamped(picture, pixel + ivec2(x - 1, 0)) * 255.0 + 0.5);
        words[x] = bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
    }
    return words;
}
