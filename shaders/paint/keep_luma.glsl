// The paint's colours at the footage's brightness. Where they would leave the range that the result
// can hold, they lose saturation rather than that brightness.
#include "track/nodes.glsl"

uniform sampler2D painted, frame;
uniform bool is_grey, is_bounded;

vec4 shade(ivec2 pixel)
{
    vec4 paint = texelFetch(painted, pixel, 0);
    float luma = dot(texelFetch(frame, pixel, 0).rgb, LUMA);
    if (is_grey)
        return vec4(luma, paint.gba);
    vec3 chroma = paint.rgb - dot(paint.rgb, LUMA);
    vec3 room = mix(vec3(max(luma, 0.0)), vec3(is_bounded ? max(1.0 - luma, 0.0) : 1e30), greaterThan(chroma, vec3(0.0)));
    vec3 share = (room + 1e-9) / (abs(chroma) + 1e-9);
    return vec4(luma + chroma * min(min(share.r, share.g), min(share.b, 1.0)), paint.a);
}
