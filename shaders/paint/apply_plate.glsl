// The tracker's offsets, with the plate's in their place where the subject has left a plain backdrop.
// The footage says nothing there, so the search could only guess, a sliver at a time.
#include "track/mismatch.glsl"
#include "track/nodes.glsl"

uniform sampler2D offsets, silhouette, stillness, colour;
uniform sampler2D plate, backdrop; // from plate.glsl
uniform sampler2D gain;            // sampled linearly

const float BACKDROP_LEVELS = 25.0; // whatever differs more is something else

vec4 shade(ivec2 pixel)
{
    load_nodes(offsets);
    vec2 node = vec2(pixel), behind = at(plate, node).xy;
    float change = squared_difference(at(colour, node) / at(gain, node), at(backdrop, node));
    bool is_uncovered = behind != vec2(0.0) && at(silhouette, node).x > 0.0 && at(stillness, node).x > 0.5 &&
                        change < BACKDROP_LEVELS * BACKDROP_LEVELS;
    return is_uncovered ? vec4(behind, 1.0, 0.0) : at(offsets, node);
}
