// How far a place goes against the user's mask and guides, in squared grey levels.
#include "track/nodes.glsl"

uniform sampler2D steer, key_steer; // from steer.glsl
uniform sampler2D slopes;

const float STEERING_LIMIT = 900.0;
const float BLANK_SLOPE = 0.01;

// The worst of a patch, so that the paint beside a mask's outline comes from beside it too.
// Where the footage is blank no place will do, since only the search can follow the guides there.
float steering_error(vec2 node, vec2 place)
{
    float worst = 0.0;
#ifdef STEERED
    float steepest = 0.0;
    for (int i = 0; i < 9; i++) {
        vec2 tap = 2.0 * square_tap(i, 3);
        vec4 off = at(steer, node + tap) - at(key_steer, place + tap);
        worst = max(worst, dot(off, off) * (i == 4 ? 1.0 : 0.1));
        steepest = max(steepest, length(at(slopes, node + tap).yz));
    }
    worst += steepest < BLANK_SLOPE ? 2.0 * STEERING_LIMIT : 0.0;
#endif
    return worst;
}
