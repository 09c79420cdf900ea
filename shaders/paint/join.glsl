// The blended frame: the mosaic plus the correction that hides its seams. Alpha stays between the
// two sides' own, so that what both leave clear or opaque is exactly so.
#include "paint/sides.glsl"

uniform sampler2D correction;

vec4 shade(ivec2 pixel)
{
    sides at = sides_at(pixel);
    vec4 colour = mosaic(at) + texelFetch(correction, pixel, 0);
    vec4 other = at.earlier + at.change;
    vec4 bounded = clamp(colour, min(at.earlier, other), max(at.earlier, other));
    return straightened(mix(colour, bounded, is_alpha()));
}
