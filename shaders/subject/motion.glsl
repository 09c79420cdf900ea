// Shrinks the flow back to the last frame, and rates it by a forward-backward check.
// Output: the flow (xy), its consistency from 0 to 1 (z), and that times how well the colours at
// its two ends agree (w).
#include "flow/round_trip.glsl"
#include "subject/common.glsl"

uniform sampler2D flow, onward; // to the last frame, and from it
uniform sampler2D colour, last_colour;
uniform float scale; // the flow's pixels to one of ours

const float COLOUR_SCALE = 10.0 / GREY_LEVELS;

vec4 shade(ivec2 pixel)
{
    // Imported motion may mark unknown pixels with huge values.
    vec2 size = vec2(textureSize(flow, 0));
    vec2 centre = (vec2(pixel) + 0.5) * scale - 0.5;
    vec2 back = clamp(sample_at(flow, centre).xy, -size, size);
    vec2 miss = back + clamp(sample_at(onward, centre + back).xy, -size, size);
    back /= scale;
    float consistency = cauchy(squared(length(miss) / scale), round_trip_tolerance(back, 1.0));
    vec3 change = texelFetch(colour, pixel, 0).rgb - sample_at(last_colour, vec2(pixel) + back).rgb;
    return vec4(back, consistency, consistency * cauchy(squared(length(change)), COLOUR_SCALE));
}
