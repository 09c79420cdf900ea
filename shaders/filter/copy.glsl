// Copies a texture into a target of another format.
uniform sampler2D source;

vec4 shade(ivec2 pixel)
{
    return texelFetch(source, pixel, 0);
}
