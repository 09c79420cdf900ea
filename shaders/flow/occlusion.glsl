// The occlusion mask, by the forward-backward check.
// Output (x): 0 where the reverse flow leads back to the pixel, rising to 1 where it misses by
// twice the tolerance, and 1 where the pixel leaves the frame.
#include "common/sampling.glsl"
#include "flow/round_trip.glsl"

uniform sampler2D flow, reverse;
uniform int level; // of the pyramid

vec4 shade(ivec2 pixel)
{
    vec2 motion = texelFetch(flow, pixel, 0).xy;
    vec2 position = vec2(pixel) + motion;
    if (!is_inside(position, textureSize(flow, 0)))
        return vec4(1.0);
    float miss = length(motion + sample_at(reverse, position).xy);
    float tolerance = round_trip_tolerance(motion, float(1 << level));
    return vec4(clamp(miss / tolerance - 1.0, 0.0, 1.0));
}
