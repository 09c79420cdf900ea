// The blended frame: the mosaic plus the correction that hides its seams. Alpha stays between the
// two sides' own, so that what both leave clear or opaque is exactly so. Light goes below 0 or above
// white only as far as a side does.
#include "paint/sides.glsl"

uniform sampler2D correction;

const float LIKE_ALPHA = 1.251; // a ratio, which no two levels of 8 bits have

vec4 shade(ivec2 pixel)
{
    sides at = sides_at(pixel);
    vec4 colour = mosaic(at) + texelFetch(correction, pixel, 0);
    vec4 other = at.earlier + at.change;
    vec4 bounded = clamp(colour, min(at.earlier, other), max(at.earlier, other));
    colour = max(colour, min(min(at.earlier, other), 0.0));
    vec4 white = vec4(coverage(bounded));
    colour = min(colour, max(max(at.earlier, other), white));
    // A glow has so little alpha that any correction would swamp it.
    colour = mix(colour, bounded, greaterThan(min(at.earlier, other), 1.001 * white));
    colour = mix(colour, bounded, is_alpha());
    float first = coverage(at.earlier), second = coverage(other);
    if (max(first, second) > LIKE_ALPHA * min(first, second))
        colour = without_fireflies(colour, mix(at.earlier, other, (white.a - first) / (second - first)));
    return straightened(colour);
}
