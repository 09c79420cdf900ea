// Adds two textures, element by element.
uniform sampler2D first, second;

vec4 shade(ivec2 pixel)
{
    return texelFetch(first, pixel, 0) + texelFetch(second, pixel, 0);
}
