// The frame as it was, but for the fill, which is shifted smoothly to meet it at the rim.
#include "remove/common.glsl"

uniform sampler2D frame, mask, joined, rim;
uniform int channels;

vec4 shade(ivec2 pixel)
{
    vec2 marks = texelFetch(mask, pixel, 0).rg;
    if (marks.r < 0.5)
        return texelFetch(frame, pixel, 0);
    vec3 shift = marks.g * mean_of(sample_cells(rim, vec2(pixel), cell_side));
    vec4 fill = texelFetch(joined, pixel, 0);
    return repacked(vec4(max(fill.rgb + shift, min(fill.rgb, 0.0)), clamp(fill.a, 0.0, 1.0)), channels);
}
