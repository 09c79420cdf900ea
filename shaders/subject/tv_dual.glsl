// Reads the state of the total variation problem whose solution is GrabCut's minimum cut. The dual
// field is how much evidence each pixel passes to its right and lower neighbours.
#include "subject/common.glsl"

uniform sampler2D dual, terms;
uniform ivec4 bounds; // the first and last pixel of the problem

vec4 dual_at(ivec2 pixel)
{
    return texelFetch(dual, clamp(pixel, bounds.xy, bounds.zw), 0) *
           float(all(greaterThanEqual(pixel, bounds.xy)));
}

// The data term (x), and the cost of an outline (y).
vec2 terms_at(ivec2 pixel)
{
    return texelFetch(terms, min(pixel, bounds.zw), 0).xy;
}
