// Halves a picture by averaging each 2 by 2 pixels.

uniform sampler2D finer;

vec4 shade(ivec2 pixel)
{
    ivec2 low = 2 * pixel, high = min(low + 1, textureSize(finer, 0) - 1);
    vec4 top = texelFetch(finer, low, 0) + texelFetch(finer, ivec2(high.x, low.y), 0);
    vec4 bottom = texelFetch(finer, ivec2(low.x, high.y), 0) + texelFetch(finer, high, 0);
    return 0.25 * (top + bottom);
}
