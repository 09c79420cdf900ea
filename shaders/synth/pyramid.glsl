// Halves a packed texture by keeping its even pixels. Without a prefilter, a coarse level keeps
// the contrast of fine texture.

#ifdef LAYERED
uniform usampler2DArray finer;
uniform int layer;
#else
uniform usampler2D finer;
#endif

uvec4 shade(ivec2 pixel)
{
#ifdef LAYERED
    return texelFetch(finer, ivec3(2 * pixel, layer), 0);
#else
    return texelFetch(finer, 2 * pixel, 0);
#endif
}
