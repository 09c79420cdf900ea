// Motion saliency in pixels: the lesser of a pixel's residual speed and its geodesic distance from
// the frame's border. So it is high only inside a jump in the motion.
#include "subject/common.glsl"

uniform sampler2D residual; // the motion less the camera's (xy), and two confidences in it (zw)
uniform sampler2D distances;

float saliency_at(ivec2 pixel)
{
    return min(length(fetch_clamped(residual, pixel).xy), fetch_clamped(distances, pixel).x);
}
