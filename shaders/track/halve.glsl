// Halves a picture: each 2 by 2 block's mean or, with a reach of 0.75, the kernel 1 3 3 1.
#include "flow/sampling.glsl"

uniform sampler2D fine;
uniform float reach;

vec4 shade(ivec2 pixel)
{
    vec2 centre = vec2(2 * pixel) + 0.5;
    if (reach == 0.0)
        return sample_at(fine, centre);
    return 0.25 * (sample_at(fine, centre - reach) + sample_at(fine, centre + vec2(reach, -reach)) +
                   sample_at(fine, centre + reach) + sample_at(fine, centre - vec2(reach, -reach)));
}
