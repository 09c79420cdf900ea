// A picture of any channels as RGB, on white paper.
#include "common/colour.glsl"

uniform sampler2D picture;
uniform int channels;

vec4 shade(ivec2 pixel)
{
    vec4 own = unpacked(texelFetch(picture, pixel, 0), channels);
    return vec4(mix(vec3(1.0), own.rgb, own.a), 1.0);
}
