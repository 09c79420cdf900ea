// Red and green are the x and y of the match. Blue is a hash of its offset, so that each piece
// that was copied whole stands out from its neighbours.
#include "common/random.glsl"
#include "inspect/view.glsl"

uniform vec2 range; // the source's size

vec4 shade(ivec2 pixel)
{
    vec2 match = value_under(pixel).xy;
    if (!is_finite(match.x + match.y))
        return NOT_A_NUMBER;
    uint state = random_start(0u, (ivec2(match) - texel_under(pixel)) & 0xffff);
    return vec4(match / range, 0.75 * random_pair(state).x, 1.0);
}
