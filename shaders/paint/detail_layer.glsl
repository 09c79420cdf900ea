// The detail layer, which the search compares in place of the paint. A soft-limited unsharp mask
// raises faint strokes, so that seams go where they do not show. Large steps of colour are lowered,
// or a bold line would cost too much to follow the footage. The channels are the key's.
#include "track/nodes.glsl"

uniform sampler2D paint; // sampled linearly
uniform float unit;      // points

const float REACH = 3.0; // units
const float STROKE_GAIN = 4.0, STROKE_LIMIT = 50.0 / 255.0, BOLD_SHARE = 0.5;

vec4 shade(ivec2 pixel)
{
    load_nodes(paint);
    vec2 point = vec2(pixel);
    vec4 own = at(paint, point), around = vec4(0.0);
    for (int i = 0; i < 25; i++)
        around += at(paint, point + 0.5 * REACH * unit * square_tap(i, 5)) / 25.0;
    vec4 stroke = STROKE_GAIN * (own - around);
    return 0.5 + BOLD_SHARE * (own - 0.5) +
           stroke * inversesqrt(1.0 + stroke * stroke / (STROKE_LIMIT * STROKE_LIMIT));
}
