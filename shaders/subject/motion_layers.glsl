// Extrapolates two motion layers over all cells, by inverse distance weighting. Far from its own
// cells, the background's falls back on the camera's motion, and the subject's on its velocity.
// Output, by cell: the motion of the background (xy) and of the subject (zw).
// Second output: the camera's motion (xy), and the subject's share of the cells around (z).
#include "common/global_motion.glsl"
#include "subject/common.glsl"

uniform sampler2D subject;    // its mean motion (xy), the weight of that (z), and its share (w)
uniform sampler2D background; // its mean motion (xy), and the weight of that (z)
uniform vec2 velocity;

const int RADIUS_CELLS = 5;
const float LEAST_WEIGHT = 0.01;

vec4 shade(ivec2 cell, out vec4 second)
{
    ivec2 size = textureSize(subject, 0);
    ivec2 low = max(cell - RADIUS_CELLS, 0), high = min(cell + RADIUS_CELLS, size - 1);
    vec3 parallax = vec3(0.0, 0.0, LEAST_WEIGHT), own = LEAST_WEIGHT * vec3(velocity, 1.0);
    vec2 share = vec2(0.0);
    for (int y = low.y; y <= high.y; y++) {
        for (int x = low.x; x <= high.x; x++) {
            float near = cauchy(squared(length(vec2(ivec2(x, y) - cell))), 1.0);
            vec4 front = texelFetch(subject, ivec2(x, y), 0);
            vec4 back = texelFetch(background, ivec2(x, y), 0);
            share += near * near * vec2(front.w, 1.0);
            own += near * near * front.z * vec3(front.xy, 1.0);
            vec2 rest = back.xy - camera_at(vec2(x, y), vec2(size));
            parallax += near * near * back.z * vec3(rest, 1.0);
        }
    }
    second = vec4(camera_at(vec2(cell), vec2(size)), share.x / share.y, 0.0);
    return vec4(second.xy + parallax.xy / parallax.z, own.xy / own.z);
}
