// Dilates the drawn mask by a disc, from the distances along rows. Output: the mask. All within
// `grow` pixels is removed. The hole reaches `radius` from any but a thin part, whose margin would
// be wider than itself, and the suspect band lies beyond. A clean plate closes both where it covers
// them. Second output: the frame as RGBA, with that plate in the hole.
#include "remove/common.glsl"
#include "remove/reach.glsl"

uniform sampler2D row_distances, frame, plate;
uniform int grow, channels;
uniform int plate_channels; // 0 for no plate

const float CORE_INSET = 1.45; // pixels, at a corner

vec4 shade(ivec2 pixel, out vec4 second)
{
    vec2 nearest = vec2(1e9); // squared: the mask, and its core
    for (int tap = -last_tap(); tap <= last_tap(); tap++) {
        int y = offset_of(tap);
        vec2 x = fetch_clamped(row_distances, pixel + ivec2(0, y)).xy;
        nearest = min(nearest, x * x + float(y * y));
    }
    bool is_removed = nearest.x <= float(grow * grow);
    bool in_hole = is_removed || (nearest.x <= float(radius * radius) &&
                                  nearest.y <= squared(float(radius) + CORE_INSET));
    bool is_suspect = in_hole || (band > 0 && nearest.x <= squared(float(radius + band)));
    vec4 painted = unpacked(texelFetch(plate, pixel, 0), plate_channels);
    bool has_plate = plate_channels > 0 && painted.a >= 0.5;
    if (channels < 3 && plate_channels >= 3)
        painted.rgb = vec3(dot(painted.rgb, LUMA));
    second = in_hole && has_plate ? vec4(painted.rgb, 1.0)
                                  : unpacked(texelFetch(frame, pixel, 0), channels);
    return vec4(is_removed, in_hole && !has_plate, is_suspect && !has_plate, 0.0);
}
