// Packs up to 16 bytes of channels into one texel, so that a tap of the search is one fetch.
// PLANES lists the samplers; CHANNELS lists (sampler, component, byte offset, depth).

#include "synth/packing.glsl"

#define DECLARE(plane) uniform sampler2D plane;
PLANES(DECLARE)

uvec4 shade(ivec2 pixel)
{
    uvec4 words = uvec4(0u);
#define PACK(plane, c, at, d) words[at / 4] |= pack_channel(texelFetch(plane, pixel, 0)[c], at, d);
    CHANNELS(PACK)
    return words;
}
