// Halves a mask. A pixel is marked if any of the four that it stands for is.

uniform sampler2D finer;

vec4 shade(ivec2 pixel)
{
    ivec2 low = 2 * pixel, high = min(low + 1, textureSize(finer, 0) - 1);
    float top = max(texelFetch(finer, low, 0).x, texelFetch(finer, ivec2(high.x, low.y), 0).x);
    float bottom = max(texelFetch(finer, ivec2(low.x, high.y), 0).x, texelFetch(finer, high, 0).x);
    return vec4(max(top, bottom));
}
