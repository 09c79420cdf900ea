// Composites a key's drawn matte over a computed one, so that a key is kept exactly at its own
// frame.
// Output: the objects' colours over black (rgb), and the opacity (a).
#include "roto/key.glsl"

uniform sampler2D matte; // may be one clear texel
uniform float opacity;   // of a fully covered pixel

vec4 shade(ivec2 pixel)
{
    int object;
    vec3 colour = key_colour(pixel);
    float cover = key_cover(colour, object);
    return (is_merged ? vec4(cover) : vec4(colour, opacity * cover)) +
           (1.0 - cover) * fetch_clamped(matte, pixel);
}
