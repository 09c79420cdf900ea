// Sixteen numbers in grey levels that stand for a patch. Each column has the softened colour on one
// side of the pixel; the last row has the pixel's own colour and the roughness around it.
#include "subject/common.glsl"

uniform sampler2D colour, blurred;

const int DESCRIPTOR_REACH = 3;

// A stored descriptor has one of these in the two lowest bits of its roughness.
const uint BACKGROUND = 0u, SUBJECT = 1u, NEITHER = 2u;

mat4 describe(ivec2 pixel)
{
    vec3 own = texelFetch(colour, pixel, 0).rgb;
    vec4 left = fetch_clamped(blurred, pixel + DESCRIPTOR_REACH * LEFT);
    vec4 right = fetch_clamped(blurred, pixel + DESCRIPTOR_REACH * RIGHT);
    vec4 up = fetch_clamped(blurred, pixel + DESCRIPTOR_REACH * UP);
    vec4 down = fetch_clamped(blurred, pixel + DESCRIPTOR_REACH * DOWN);
    float roughness = 0.2 * (left.a + right.a + up.a + down.a + texelFetch(blurred, pixel, 0).a);
    return GREY_LEVELS *
           mat4(left.rgb, own.x, right.rgb, own.y, up.rgb, own.z, down.rgb, roughness);
}

uint pack_column(vec4 column)
{
    uvec4 bytes = uvec4(clamp(column + 0.5, 0.0, GREY_LEVELS)) << uvec4(0u, 8u, 16u, 24u);
    return bytes.x | bytes.y | bytes.z | bytes.w;
}

vec4 unpack_column(uint bits)
{
    return vec4(ivec4((uvec4(bits) >> uvec4(0u, 8u, 16u, 24u)) & 255u));
}

uint label_of(uvec4 stored)
{
    return (stored.w >> 24) & 3u;
}
