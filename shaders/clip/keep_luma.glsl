// The paint's colours at the footage's brightness. Where they would leave the range that the result
// can hold, they lose saturation rather than that brightness. Floats go below 0 only as far as the
// paint does. Clear footage has no brightness, so there the paint stays as it is.
#include "common/colour.glsl"

uniform sampler2D painted, frame;
uniform bool is_grey, is_bounded;
uniform int frame_channels; // with straight alpha, if 2 or 4

vec4 shade(ivec2 pixel)
{
    vec4 paint = texelFetch(painted, pixel, 0);
    vec4 filmed = texelFetch(frame, pixel, 0);
    if (unpacked(filmed, frame_channels).a <= 0.0)
        return paint;
    float luma = frame_channels < 3 ? filmed.r : dot(filmed.rgb, LUMA);
    if (is_grey)
        return vec4(luma, paint.gba);
    vec3 chroma = paint.rgb - dot(paint.rgb, LUMA);
    vec3 least = is_bounded ? vec3(0.0) : min(paint.rgb, 0.0);
    vec3 room = mix(max(luma - least, 0.0), vec3(is_bounded ? max(1.0 - luma, 0.0) : 1e30),
                    greaterThan(chroma, vec3(0.0)));
    vec3 share = (room + 1e-9) / (abs(chroma) + 1e-9);
    return vec4(luma + chroma * min(min(share.r, share.g), min(share.b, 1.0)), paint.a);
}
