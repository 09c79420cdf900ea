// Each channel's Sobel magnitude, 1 at a step from 0 to 1. Borders clamp.
// With ALPHA, a clear neighbour counts as the pixel itself, and alpha is kept.
uniform sampler2D source;

vec4 change(ivec2 pixel, vec4 centre, int x, int y)
{
    vec4 texel =
        texelFetch(source, clamp(pixel + ivec2(x, y), ivec2(0), textureSize(source, 0) - 1), 0);
#ifdef ALPHA
    return (texel - centre) * texel[ALPHA];
#else
    return texel - centre;
#endif
}

vec4 shade(ivec2 pixel)
{
    vec4 centre = texelFetch(source, pixel, 0);
    vec4 falling = change(pixel, centre, 1, 1) - change(pixel, centre, -1, -1);
    vec4 rising = change(pixel, centre, 1, -1) - change(pixel, centre, -1, 1);
    vec4 across = 2.0 * (change(pixel, centre, 1, 0) - change(pixel, centre, -1, 0)) + falling +
        rising;
    vec4 down = 2.0 * (change(pixel, centre, 0, 1) - change(pixel, centre, 0, -1)) + falling -
        rising;
    vec4 magnitude = 0.25 * sqrt(across * across + down * down);
#ifdef ALPHA
    magnitude[ALPHA] = centre[ALPHA];
#endif
    return magnitude;
}
