// Dilates the drawn mask by a disc, from the distances along rows. Output: the mask, in which all
// within `grow` pixels is removed, and all within `radius` is the hole, unless a clean plate covers
// it. Second output: the frame as RGBA, with that plate in the hole.
#include "remove/common.glsl"

uniform sampler2D row_distances, frame, plate;
uniform int grow, radius, channels;
uniform int plate_channels; // 0 for no plate

vec4 shade(ivec2 pixel, out vec4 second)
{
    float nearest = 1e9;
    for (int y = -radius; y <= radius; y++) {
        float x = fetch_clamped(row_distances, pixel + ivec2(0, y)).x;
        nearest = min(nearest, squared(vec2(x, y)));
    }
    bool in_hole = nearest <= float(radius * radius);
    vec4 painted = unpacked(texelFetch(plate, pixel, 0), plate_channels);
    bool is_painted = in_hole && plate_channels > 0 && painted.a >= 0.5;
    if (channels < 3 && plate_channels >= 3)
        painted.rgb = vec3(dot(painted.rgb, LUMA));
    second = is_painted ? vec4(painted.rgb, 1.0) : unpacked(texelFetch(frame, pixel, 0), channels);
    return vec4(nearest <= float(grow * grow), in_hole && !is_painted, 0.0, 0.0);
}
