// The result, in the frame's own channels: the fill where the mask removes, and the frame
// elsewhere. The difference at the seam, interpolated inward, is added to the fill to hide its
// edge. That is the membrane of seamless cloning, with push-pull in place of a Poisson solver.
#include "remove/common.glsl"

uniform sampler2D frame, mask, blended, seam;
uniform int channels;

vec4 shade(ivec2 pixel)
{
    vec2 marks = texelFetch(mask, pixel, 0).rg;
    if (marks.r < 0.5)
        return texelFetch(frame, pixel, 0);
    vec3 shift = marks.g * mean_of(sample_cells(seam, vec2(pixel), cell_side));
    vec4 fill = texelFetch(blended, pixel, 0);
    vec3 colour = max(fill.rgb + shift, min(fill.rgb, 0.0));
    return repacked(vec4(colour, clamp(fill.a, 0.0, 1.0)), channels);
}
