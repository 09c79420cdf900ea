// first + gain * second + offset, for taking detail out of a picture and putting it back.

uniform sampler2D first, second;
uniform float gain, offset;

vec4 shade(ivec2 pixel)
{
    return texelFetch(first, pixel, 0) + gain * texelFetch(second, pixel, 0) + offset;
}
