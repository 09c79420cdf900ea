// Splits a picture by scale. Output: all that is finer than a brush stroke's length (rgb), and the
// band of luma in which its edges lie, a difference of Gaussians (a).
#include "common/colour.glsl"

uniform sampler2D picture, fine, coarse; // the last two are blurred

vec4 shade(ivec2 pixel)
{
    vec3 base = texelFetch(coarse, pixel, 0).rgb;
    return vec4(texelFetch(picture, pixel, 0).rgb - base,
                dot(texelFetch(fine, pixel, 0).rgb - base, LUMA));
}
