// Reads the dual field of a cut: how much evidence each pixel passes right and down.
#include "subject/common.glsl"

uniform sampler2D dual, terms;
uniform ivec4 bounds; // the first and last pixel of the cut

vec4 dual_at(ivec2 pixel)
{
    return texelFetch(dual, clamp(pixel, bounds.xy, bounds.zw), 0) *
           float(all(greaterThanEqual(pixel, bounds.xy)));
}

vec2 terms_at(ivec2 pixel)
{
    return texelFetch(terms, min(pixel, bounds.zw), 0).xy;
}
