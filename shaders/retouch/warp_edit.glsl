// Draws a region's edit through its mesh, relit and masked by what hides it. Alpha is multiplied
// in. Second output, in the component of its side: 1 where the point was out of frame at its key
// (xy), and the edit's alpha without its weight (zw).
#include "common/cubic.glsl"
#include "retouch/inverse_warp.glsl"

uniform sampler2D edit, light;
uniform float weight, relight;
uniform int side;
uniform vec2 frame_size;

const float SHRUNK = 1.3, SMALL = 1.8; // pixels of the key in one of the frame
const float SHARP = 1.0, BLURRED = 2.0; // nodes of motion blur; resampling alone makes one

vec4 edit_at(vec2 position)
{
    vec2 within = clamp(min(position + 1.0, box.zw - position), 0.0, 1.0);
    return within.x * within.y * textureLod(edit, (position + 0.5) / box.zw, 0.0);
}

// Bicubic, clamped against halos. Where the edit has shrunk it is supersampled instead.
vec4 sample_edit(vec2 position)
{
    mat2 back = inverse_jacobian();
    float shrunk = smoothstep(SHRUNK, SMALL, max(length(back[0]), length(back[1])));
    vec2 corner = floor(position);
    vec4 across = cubic_weights(position.x - corner.x), down = cubic_weights(position.y - corner.y);
    vec4 sharp = vec4(0.0), mean = vec4(0.0), low = vec4(3e38), high = vec4(-3e38);
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            vec4 colour = edit_at(corner + vec2(x - 1, y - 1));
            sharp += across[x] * down[y] * colour;
            if (min(x, y) > 0 && max(x, y) < 3) {
                low = min(low, colour);
                high = max(high, colour);
            }
            if (shrunk > 0.0)
                mean += edit_at(position + back * (vec2(x, y) - 1.5) / 4.0) / 16.0;
        }
    }
    return mix(clamp(sharp, low, high), mean, shrunk);
}

// The mean along the way that the surface went while the shutter was open.
vec4 blur_edit(vec2 position, vec2 smear)
{
    const int MOST_TAPS = 32;
    int taps = min(int(length(smear)) + 2, MOST_TAPS);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps; i++)
        sum += edit_at(position + smear * ((float(i) + 0.5) / float(taps) - 0.5));
    return sum / float(taps);
}

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(visibility);
    vec3 place = find_place(vec2(pixel));
    vec2 node = to_node(key_window, place.xy);
    vec2 beyond = max(-place.xy, place.xy + 1.0 - frame_size);
    vec4 view = at(visibility, node);
    vec4 gain = vec4(pow(between_cells(light, node).rgb * (1.0 - view.w), vec3(relight)), 1.0);
    vec2 smear = inverse_jacobian() * between_cells(mesh, node).zw, position = place.xy - box.xy;
    vec4 colour = mix(sample_edit(position), blur_edit(position, smear),
                      smoothstep(SHARP, BLURRED, length(smear) / key_window.z));
    float shown = place.z * (1.0 - view.x);
    second = vec2(side == 0, side == 1).xyxy *
             vec2(clamp(max(beyond.x, beyond.y), 0.0, 1.0), shown * colour.a).xxyy;
    return weight * shown * gain * colour;
}
