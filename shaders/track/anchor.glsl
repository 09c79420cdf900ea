// The position guide for the next frame. What has just come into view has no position yet, and
// takes that of the match that was found for it.
uniform sampler2D carried, places, trust;
uniform float position_scale;

vec4 shade(ivec2 pixel)
{
    bool is_known = texelFetch(trust, pixel, 0).r > 0.0;
    return is_known ? texelFetch(carried, pixel, 0) : texelFetch(places, pixel, 0) * position_scale;
}
