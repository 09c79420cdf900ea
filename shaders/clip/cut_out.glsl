// A frame as it was given, with its alpha times that of `matte`. What is cut away turns black, so
// that it does not stay in the file under a clear pixel.
#include "common/colour.glsl"

uniform sampler2D frame, matte;
uniform int channels;
uniform bool is_premultiplied;
uniform float least_cover;

vec4 shade(ivec2 pixel)
{
    vec4 own = unpacked(texelFetch(frame, pixel, 0), channels);
    float cover = texelFetch(matte, pixel, 0).a;
    if (cover < least_cover)
        return vec4(0.0);
    return vec4(own.rgb * (is_premultiplied ? cover : 1.0), own.a * cover);
}
