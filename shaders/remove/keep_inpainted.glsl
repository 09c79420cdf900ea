// Where the forward walk knew nothing, it takes on the joined picture, so that what was inpainted
// is tracked from here on. Output: the places. Second output: the walk's picture.
#include "remove/common.glsl"

uniform sampler2D places, picture, joined;

vec4 shade(ivec2 pixel, out vec4 second)
{
    vec4 place = texelFetch(places, pixel, 0);
    bool is_new = place.w == UNKNOWN;
    second = is_new ? texelFetch(joined, pixel, 0) : texelFetch(picture, pixel, 0);
    return is_new ? vec4(0.0, 0.0, THIS_FRAME, INVENTED) : place;
}
