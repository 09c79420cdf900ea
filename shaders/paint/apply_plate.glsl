// Puts the clean plate's offsets in place of the tracker's where the subject has left a plain
// backdrop. The footage has no detail there, so the search could only guess, a sliver at a time.
// The channels are the tracker's: the offset (xy), the trust (z) and the mismatch (w).
#include "track/mismatch.glsl"
#include "track/nodes.glsl"

uniform sampler2D offsets, silhouette, stillness, colour;
uniform sampler2D plate, backdrop; // from plate.glsl
uniform sampler2D gain;            // sampled linearly

const vec2 NO_PLATE = vec2(0.0);    // a node in the hole never matches itself
const float BACKDROP_LEVELS = 25.0; // whatever differs more is something else

vec4 shade(ivec2 pixel)
{
    load_nodes(offsets);
    vec2 node = vec2(pixel), behind = at(plate, node).xy;
    float change = squared_difference(at(colour, node) / at(gain, node), at(backdrop, node));
    bool is_uncovered = behind != NO_PLATE && at(silhouette, node).x > 0.0 &&
                        at(stillness, node).x > 0.5 && change < BACKDROP_LEVELS * BACKDROP_LEVELS;
    return is_uncovered ? vec4(behind, 1.0, 0.0) : at(offsets, node);
}
