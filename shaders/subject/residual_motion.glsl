// Subtracts the camera's motion from the flow. A pixel is taken to move on its own where its flow
// explains the later frame clearly better than the camera's motion does.
// Output: the residual motion (xy), that test from 0 to 1 (z), and the flow's confidence (w).
#include "common/global_motion.glsl"
#include "subject/warp_error.glsl"

uniform sampler2D ahead; // the flow, its confidence, and whether the pixel has changed
uniform vec2 cells;      // columns and rows
uniform bool is_locked;  // so what has not changed has not moved, whatever the flow says

const float BETTER = 1.3; // times: by how much the flow must beat the camera

vec4 shade(ivec2 pixel)
{
    vec4 own = texelFetch(ahead, pixel, 0);
    vec2 by_camera = camera_at((vec2(pixel) + 0.5) / float(CELL) - 0.5, cells);
    float unexplained = warp_error(pixel, by_camera);
    float improvement = unexplained - BETTER * warp_error(pixel, own.xy);
    float moves = smoothstep(0.0, GRAIN, improvement) * smoothstep(GRAIN, 2.0 * GRAIN, unexplained);
    moves *= float(is_inside(vec2(pixel) + by_camera, textureSize(ahead, 0)));
    return vec4((own.xy - by_camera) * (is_locked ? own.w : 1.0), moves, own.z);
}
