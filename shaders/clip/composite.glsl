// Porter and Duff's "over": the front over the paint over the background. All have straight alpha,
// and so has the result. A picture with 0 channels is absent.
#include "common/colour.glsl"

uniform sampler2D front, paint, background;
uniform ivec3 channels; // of those three
uniform vec4 base;      // what lies under all of them, with its alpha multiplied in

vec4 over(sampler2D picture, int count, ivec2 pixel, vec4 below)
{
    vec4 own = unpacked(texelFetch(picture, pixel, 0), count);
    float cover = count == 0 ? 0.0 : clamp(own.a, 0.0, 1.0);
    return vec4(own.rgb, 1.0) * cover + below * (1.0 - cover);
}

vec4 shade(ivec2 pixel)
{
    vec4 sum = over(background, channels.z, pixel, base);
    sum = over(paint, channels.y, pixel, sum);
    sum = over(front, channels.x, pixel, sum);
    return sum.a > 0.0 ? vec4(sum.rgb / sum.a, sum.a) : vec4(0.0);
}
