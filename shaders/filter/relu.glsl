// Sets what is negative to zero.
uniform sampler2D source;

vec4 shade(ivec2 pixel)
{
    return max(texelFetch(source, pixel, 0), 0.0);
}
