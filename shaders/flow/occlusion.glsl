// The forward and backward check: 0 where the reverse flow leads back to a pixel, rising to 1
// where it misses by twice the tolerance, and 1 where the pixel leaves the frame.
#include "common/sampling.glsl"

uniform sampler2D flow, reverse;
uniform int level; // of the pyramid

const float TOLERANCE_PIXELS = 0.75; // of the frame
const float TOLERANCE_SHARE = 0.05; // of the motion, since fast motion is less exact

vec4 shade(ivec2 pixel)
{
    vec2 motion = texelFetch(flow, pixel, 0).xy;
    vec2 position = vec2(pixel) + motion;
    if (!is_inside(position, textureSize(flow, 0)))
        return vec4(1.0);
    float miss = length(motion + sample_at(reverse, position).xy);
    float tolerance = TOLERANCE_PIXELS / float(1 << level) + TOLERANCE_SHARE * length(motion);
    return vec4(clamp(miss / tolerance - 1.0, 0.0, 1.0));
}
