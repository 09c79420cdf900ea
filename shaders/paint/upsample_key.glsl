// The key at twice its size, premultiplied. One bilinear tap of this is nearly as sharp as the
// sixteen taps of a bicubic.
#define SHARPNESS -1.0 // more than usual, for what the bilinear tap will take away
#include "paint/cubic.glsl"

uniform sampler2D key;

vec4 shade(ivec2 point)
{
    load_cubic(key);
    return sample_cubic(key, 0.5 * vec2(point), true);
}
