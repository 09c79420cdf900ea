// RGBA to BT.601 luma and alpha.
uniform sampler2D source;

vec4 shade(ivec2 pixel)
{
    vec4 texel = texelFetch(source, pixel, 0);
    return vec4(dot(texel.rgb, vec3(0.299, 0.587, 0.114)), texel.a, 0.0, 0.0);
}
