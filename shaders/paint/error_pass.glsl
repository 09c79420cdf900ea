// The error pass: how far the key's frame at each pixel's place is from the footage, where 1 is
// 255 grey levels. A pixel that is not tracked has a small error even where it matches.
#include "paint/error_code.glsl"

uniform sampler2D error, later_error, choice;

vec4 shade(ivec2 pixel)
{
    float code = mix(texelFetch(error, pixel, 0).r, texelFetch(later_error, pixel, 0).r, texelFetch(choice, pixel, 0).r);
    return vec4(sqrt(ERROR_FLOOR * (exp2(code * ERROR_OCTAVES) - 1.0) / COLOUR_ERROR) / 255.0);
}
