// Carries a field to another grid or level. Nodes between the old ones continue their matches.
// shifts: the log2 spacing, in full-size pixels, of the nodes (x) and of the source (y).

#include "synth/grid.glsl"

uniform sampler2D old_field;
uniform ivec2 old_shifts, shifts;

vec4 shade(ivec2 node)
{
    ivec2 pixel = node << shifts.x;
    ivec2 old_node = pixel >> old_shifts.x;
    ivec2 old_match = ivec2(floor(texelFetch(old_field, old_node, 0).xy + 0.5));
    ivec2 match = (old_match << old_shifts.y) + pixel - (old_node << old_shifts.x);
    return vec4(nearest_allowed(match >> shifts.y), 0.0, 0.0);
}
