// The standard deviation of the grain in one block of the window: of luma (x), and of each colour
// about that (y). It is Immerkaer's estimate, from a mask that cancels smooth shading. A texture
// passes that mask too, but is also in the key's frame, so the change since then sets a limit.
#include "retouch/rectified.glsl"
#include "retouch/window.glsl"

uniform sampler2D footage, mesh, rectified, key_colour;
uniform int channels, blocks; // of the footage; each way

const int SIDE = 6;           // samples
const float MASK_NORM = 6.0;  // the root of the sum of its squared weights
const float RESAMPLED = 1.15; // the key's grain and the frame's, smoothed by its warp, over one's
const float UNKNOWN = 1.0;    // more than any grain

vec2 variances(vec3 colour)
{
    float luma = dot(colour, LUMA);
    return vec2(luma * luma, dot(colour - luma, colour - luma) / 3.0);
}

vec4 shade(ivec2 block)
{
    load_nodes(rectified);
    vec2 first = floor((vec2(block) + 0.5) / (float(blocks) * texel)) - float(SIDE);
    vec2 pixel_size = 1.0 / vec2(textureSize(footage, 0));
    vec2 spatial = vec2(0.0), temporal = vec2(0.0);
    bool is_known = true;
    for (int i = 0; i < SIDE * SIDE; i++) {
        vec2 node = first + 2.0 * vec2(i % SIDE, i / SIDE);
        vec2 pixel = floor(to_pixel(key_window, node) + between_cells(mesh, node).xy + 0.5);
        vec3 own = vec3(0.0), change = vec3(0.0);
        for (int tap = 0; tap < 9; tap++) {
            vec2 away = square_tap(tap, 3), weights = 2.0 - 3.0 * abs(away);
            vec4 stored = textureLod(footage, (pixel + away + 0.5) * pixel_size, 0.0);
            own += weights.x * weights.y * over_black(stored, channels);
            change += weights.x * weights.y *
                      (at(rectified, node + away).rgb - at(key_colour, node + away).rgb);
        }
        spatial += variances(own);
        temporal += variances(change * key_window.z / RESAMPLED);
        is_known = is_known && !is_outside_window(at(rectified, node));
    }
    vec2 deviations = sqrt(min(spatial, temporal) / float(SIDE * SIDE)) / MASK_NORM;
    return vec4(is_known ? deviations : vec2(UNKNOWN), 0.0, 0.0);
}
