// Lets seams move by less than a node, by error diffusion over time. Each node takes its piece from
// one node of the last frame, its donor, so a slow seam would stick and a quick one would jump. The
// rounding error is made up for in the next frame, and the render shifts the seam by it meanwhile.
// xy: the rounding error. zw: the way from the node to its donor. Both are in nodes.
#include "track/nodes.glsl"

uniform sampler2D last;   // this pass's output for the last frame, sampled linearly
uniform sampler2D motion; // from widen.glsl

const float MEMORY = 0.9;      // the share of the error that is passed on
const float TAP_SPACING = 1.4; // nodes

vec4 shade(ivec2 pixel)
{
    load_nodes(last);
    vec2 node = vec2(pixel), from = node + at(motion, node).xy, lag = vec2(0.0);
    // Neighbours have to round alike, or the seam would fray.
    for (int i = 0; i < 4; i++)
        lag += 0.25 * at(last, floor(from + 0.5) + TAP_SPACING * square_tap(i, 2)).xy;
    vec2 donor = floor(from - lag + 0.5);
    return vec4(MEMORY * (donor + lag - from), donor - node);
}
