// Gives the field back its fractions of a pixel. Where the search kept about the match that the
// flow carried in, the carried place stands, so that paint glides instead of stepping.
// Second output: the match's error.
#include "video/error.glsl"

uniform sampler2D field, carried;
uniform int patch_size;
uniform vec3 K;
#define SLACK_PIXELS K.x
#define SAME_MATCH_PIXELS K.y

vec4 shade(ivec2 pixel, out vec4 second)
{
    // A patch that hangs over the border cannot match its own place, so it follows one that fits.
    int radius = patch_size / 2;
    ivec2 last = textureSize(field, 0) - 1;
    ivec2 inner = clamp(pixel, ivec2(radius), last - radius);
    vec3 match = texelFetch(field, inner, 0).xyz;
    second = vec4(encode_error(match.z / float(patch_size * patch_size)));

    vec2 place = match.xy + vec2(pixel - inner);
    vec2 gap = texelFetch(carried, pixel, 0).xy - place;
    if (max(abs(gap.x), abs(gap.y)) < SAME_MATCH_PIXELS)
        place += mix(gap, clamp(gap, -SLACK_PIXELS, SLACK_PIXELS), K.z);
    return vec4(place, 0.0, 0.0);
}
