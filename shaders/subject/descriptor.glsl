// A patch descriptor of sixteen numbers in grey levels. Each column has the blurred colour on one
// side of the pixel; the last row has the pixel's own colour and the roughness around it.
#include "subject/common.glsl"

uniform sampler2D colour, blurred;

const int DESCRIPTOR_REACH = 3; // pixels

// A stored descriptor is a byte a number. So that one fetch gives all, the pixel's label takes the
// two lowest bits of the roughness: use pack_descriptor() and label_of().
const uint BACKGROUND = 0u, SUBJECT = 1u, NEITHER = 2u;
const uint LABEL_MASK = 3u;
const int LABEL_SHIFT = 24;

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

uvec4 pack_descriptor(mat4 descriptor, uint label)
{
    uint last = pack_column(descriptor[3]) & ~(LABEL_MASK << LABEL_SHIFT);
    return uvec4(pack_column(descriptor[0]), pack_column(descriptor[1]), pack_column(descriptor[2]),
                 last | (label << LABEL_SHIFT));
}

uint label_of(uvec4 stored)
{
    return (stored.w >> LABEL_SHIFT) & LABEL_MASK;
}
