// A frame of floats as it was given, over black, with the alpha of `matte`.
#include "clip/pictures.glsl"

uniform sampler2D frame, matte;
uniform int channels;
uniform bool is_premultiplied;

vec4 shade(ivec2 pixel)
{
    vec4 own = unpacked(texelFetch(frame, pixel, 0), channels);
    float cover = texelFetch(matte, pixel, 0).a;
    return vec4(own.rgb * (is_premultiplied ? cover : own.a), cover);
}
