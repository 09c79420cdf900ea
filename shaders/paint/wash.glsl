// The colour that synthesised paint should have, apart from its strokes: a vote of the pieces around
// it, and of what was there in the last frame. A bold difference from that frame is an outline that
// moved, and gets little say. Neighbours keep more, and so outvote a stray piece of other paint.
#include "track/mismatch.glsl"
#include "paint/tracked.glsl"

uniform sampler2D shown, motion, colour, key_colour, gain;
uniform sampler2D wash; // the key's paint, blurred
uniform sampler2D last; // this pass's output for the last frame

const int TAPS = 12;
const float NEAREST = 2.0, FARTHEST = 24.0; // nodes
const float HALF_LIKE_LEVELS = 30.0;
const float BOLD_IN_TIME = 120.0 / 255.0, BOLD_IN_SPACE = 4.0 * BOLD_IN_TIME;
const float MEMORY = 0.75;

float say(vec4 change, float bold)
{
    float near = 1.0 / (1.0 + dot(change, change) / (3.0 * bold * bold));
    return near * near * (1.0 - min(4.0 * abs(change.a), 1.0));
}

vec4 shade(ivec2 pixel)
{
    load_nodes(shown);
    vec2 node = vec2(pixel);
    vec4 offset = at(shown, node), own = at(wash, node + offset.xy);
    if (is_tracked(node) || offset.z < 0.0)
        return own;

    vec4 moved = at(motion, node), seen = at(colour, node) / at(gain, node);
    vec4 before = at(last, node + moved.xy) - own;
    const float GROWTH = pow(FARTHEST / NEAREST, 1.0 / float(TAPS)), TURN = 2.39996; // golden
    vec2 way = vec2(NEAREST, 0.0);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = 0; i <= TAPS; i++) {
        vec2 proposed = node + at(shown, i == 0 ? node : node + way).xy;
        vec4 change = at(wash, proposed) - own;
        float weight = say(change, BOLD_IN_SPACE) /
                       (1.0 + squared_difference(seen, at(key_colour, proposed)) / (HALF_LIKE_LEVELS * HALF_LIKE_LEVELS));
        sum += weight * change;
        total += weight;
        way = GROWTH * mat2(cos(TURN), sin(TURN), -sin(TURN), cos(TURN)) * way;
    }
    return own + mix(sum / total, before, MEMORY * moved.w * say(before, BOLD_IN_TIME));
}
