// What a walk leaves of a frame: its picture, and (second output) the cost as a share of the most.
#include "remove/common.glsl"

uniform sampler2D frame, fetched, places;

vec4 shade(ivec2 pixel, out vec4 second)
{
    vec4 place = texelFetch(places, pixel, 0);
    second = vec4(place.w / UNKNOWN);
    return place.z == THIS_FRAME ? texelFetch(frame, pixel, 0) : texelFetch(fetched, pixel, 0);
}
