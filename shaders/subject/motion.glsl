// The flow back to the last frame, at the shrunk size. Then two measures from 0 to 1: how well the
// onward flow consistency, and how well the colour agrees too.
#include "subject/common.glsl"

uniform sampler2D flow, onward;
uniform sampler2D colour, last_colour;
uniform float scale; // the flow's pixels to one of ours

const float MISS_PIXELS = 0.75, MISS_SHARE = 0.05; // of the motion
const float MISMATCH = 10.0 / GREY_LEVELS;

vec4 shade(ivec2 pixel)
{
    // Imported motion may mark unknown pixels with huge values.
    vec2 size = vec2(textureSize(flow, 0));
    vec2 centre = (vec2(pixel) + 0.5) * scale - 0.5;
    vec2 back = clamp(sample_at(flow, centre).xy, -size, size);
    vec2 miss = back + clamp(sample_at(onward, centre + back).xy, -size, size);
    back /= scale;
    float consistency = cauchy(squared(length(miss) / scale), MISS_PIXELS + MISS_SHARE * length(back));
    vec3 change = texelFetch(colour, pixel, 0).rgb - sample_at(last_colour, vec2(pixel) + back).rgb;
    return vec4(back, consistency, consistency * cauchy(squared(length(change)), MISMATCH));
}
