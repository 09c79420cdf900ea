// BT.601 luma on a 0..255 scale.
uniform sampler2D frame;

vec4 shade(ivec2 pixel)
{
    return vec4(255.0 * dot(texelFetch(frame, pixel, 0).rgb, vec3(0.299, 0.587, 0.114)));
}
