// The paint as the search joins it: its strokes at full contrast, and large steps of colour
// lowered. Otherwise a bold outline would cost so much to move that it could not follow the footage.
// Second output: the wash, which is the paint without its strokes.
#include "track/nodes.glsl"

uniform sampler2D paint;

const float STROKE_CONTRAST = 24.0 / 255.0;
const float BOLD_SHARE = 0.2;

vec4 shade(ivec2 node, out vec4 second)
{
    load_nodes(paint);
    vec4 own = at(paint, vec2(node)), around = vec4(0.0);
    for (int i = 0; i < 9; i++)
        around += at(paint, vec2(node) + 2.0 * square_tap(i, 3)) / 9.0;
    second = 0.5 * around;
    for (int i = 0; i < 4; i++)
        second += 0.125 * at(paint, vec2(node) + 1.5 * square_tap(i, 2));
    return 0.5 + BOLD_SHARE * (clamp(own, 0.0, 1.0) - 0.5) + clamp(own - around, -STROKE_CONTRAST, STROKE_CONTRAST);
}
