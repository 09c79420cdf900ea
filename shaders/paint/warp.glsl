// The temporal guide: the last result moved along the flow, with its alpha multiplied in.
// Second output: how far to trust it and the position guide.
#include "paint/cubic.glsl"

uniform sampler2D flow, occlusion, previous;

vec4 shade(ivec2 pixel, out vec4 second)
{
    second = vec4(1.0 - texelFetch(occlusion, pixel, 0).r);
    vec2 position = vec2(pixel) + texelFetch(flow, pixel, 0).xy;
    return sample_cubic(previous, clamp(position, vec2(0.0), vec2(textureSize(flow, 0) - 1)));
}
