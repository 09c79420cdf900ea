// The paint as the search joins it: its strokes at full contrast, and large steps of colour
// lowered. Otherwise a bold outline would cost so much to move that it could not follow the footage.
// Second output: the wash, which is the paint without its strokes.
#include "track/mismatch.glsl"
#include "track/nodes.glsl"

uniform sampler2D paint, key_colour;
uniform sampler2D joined; // one of those two

const float STROKE_CONTRAST = 24.0 / 255.0;
const float BOLD_SHARE = 0.2;
const int WASH_SIDE = 7;
const float HALF_LIKE_LEVELS = 25.0;

// A blur that stops at the footage's edges.
vec4 wash(vec2 node)
{
    vec4 seen = at(key_colour, node), sum = vec4(0.0);
    float total = 0.0;
    for (int i = 0; i < WASH_SIDE * WASH_SIDE; i++) {
        vec2 tap = node + 2.0 * square_tap(i, WASH_SIDE);
        float like = 1.0 / (1.0 + squared_difference(seen, at(key_colour, tap)) / (HALF_LIKE_LEVELS * HALF_LIKE_LEVELS));
        sum += like * like * at(paint, tap);
        total += like * like;
    }
    return sum / total;
}

vec4 shade(ivec2 node, out vec4 second)
{
    load_nodes(paint);
    vec4 own = at(joined, vec2(node)), around = vec4(0.0);
    for (int i = 0; i < 9; i++)
        around += at(joined, vec2(node) + 2.0 * square_tap(i, 3)) / 9.0;
    second = wash(vec2(node));
    return 0.5 + BOLD_SHARE * (clamp(own, 0.0, 1.0) - 0.5) + clamp(own - around, -STROKE_CONTRAST, STROKE_CONTRAST);
}
