// The footage, with what is removed from its black bars filled with their colour.
#include "common/colour.glsl"

uniform sampler2D frame, mask;
uniform int channels;
uniform ivec4 picture; // its first and last pixel
uniform vec3 black;

vec4 shade(ivec2 pixel)
{
    vec4 own = texelFetch(frame, pixel, 0);
    bool is_bar = clamp(pixel, picture.xy, picture.zw) != pixel;
    return is_bar && texelFetch(mask, pixel, 0).r > 0.5
               ? repacked(vec4(black, unpacked(own, channels).a), channels)
               : own;
}
