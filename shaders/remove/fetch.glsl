// Adds one kept frame's part of the picture.
#include "remove/common.glsl"

uniform sampler2D places, gain, kept;
uniform float index;

const float LOBE = -0.6;

vec4 shade(ivec2 pixel)
{
    vec3 place = texelFetch(places, pixel, 0).xyz;
    vec4 colour = vec4(0.0);
    if (place.z == index)
        colour = texelFetch(gain, pixel, 0) * sample_sharp(kept, vec2(pixel) + place.xy, LOBE);
    return colour;
}
