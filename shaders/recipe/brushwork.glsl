// The brushwork of a picture: its detail layer, with the contours of things held back, about grey.
// Second output, to be blurred into energies: the squares of its luma (x) and of the edges (y).
#include "recipe/brush.glsl"

uniform sampler2D bands;

vec4 shade(ivec2 pixel, out vec4 second)
{
    vec4 own = texelFetch(bands, pixel, 0);
    vec3 detail = own.rgb / contrast;
    detail /= length(vec2(1.0, 0.5 * dot(detail, LUMA)));
    float luma = dot(detail, LUMA);
    second = vec4(luma * luma, own.a * own.a, 0.0, 0.0);
    return vec4(0.5 + detail / BRUSH_RANGE, 1.0);
}
