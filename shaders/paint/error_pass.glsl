// The error pass that the user gets: how far the footage is from the key's frame at each pixel's
// source coordinate. An untracked pixel has a small error even where it matches.
// All channels: the difference, where 1 is 255 grey levels.
#include "common/colour.glsl"
#include "paint/error_code.glsl"

uniform sampler2D error, later_error, choice;

vec4 shade(ivec2 pixel)
{
    float code = mix(texelFetch(error, pixel, 0).r, texelFetch(later_error, pixel, 0).r,
                     texelFetch(choice, pixel, 0).r);
    return vec4(sqrt(decode_error(code) / COLOUR_ERROR) / GREY_LEVELS);
}
