// The frame, with the matte's opacity as its alpha.
uniform sampler2D frame, matte;

vec4 shade(ivec2 pixel)
{
    return vec4(texelFetch(frame, pixel, 0).rgb, texelFetch(matte, pixel, 0).a);
}
