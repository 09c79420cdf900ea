// Lays a drawn matte over a made one. Both have colour over black, and then opacity.
#include "roto/key.glsl"

uniform sampler2D matte; // may be one clear texel
uniform float opacity;   // of a fully covered pixel

vec4 shade(ivec2 pixel)
{
    int object;
    vec3 colour = key_colour(pixel);
    float cover = key_cover(colour, object);
    return (drawn[0].a > 0.0 ? vec4(cover) : vec4(colour, opacity * cover)) +
           (1.0 - cover) * fetch_clamped(matte, pixel);
}
