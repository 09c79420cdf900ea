// How far a pixel's motion stands out, in pixels: both from the camera's and along any path from
// the frame's border.
#include "subject/common.glsl"

uniform sampler2D residual, distances;

float saliency_at(ivec2 pixel)
{
    return min(length(fetch_clamped(residual, pixel).xy), fetch_clamped(distances, pixel).x);
}
