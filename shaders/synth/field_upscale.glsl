// Carries a field to another grid or level. Nodes between the old ones continue their matches.
// shifts: the log2 spacing, in full-size pixels, of the nodes (x) and of the source (y).

#include "synth/grid.glsl"

uniform sampler2D old_field;
uniform ivec2 old_shifts, shifts;
uniform ivec2 safe_match;
uniform bool has_errors; // which then carry over, to tell the hard nodes

vec4 shade(ivec2 node)
{
    load_grid();
    ivec2 pixel = node << shifts.x;
    ivec2 old_node = pixel >> old_shifts.x;
    vec4 old = texelFetch(old_field, old_node, 0);
    ivec2 old_match = ivec2(floor(old.xy + 0.5)) << old_shifts.y;
    ivec2 continued = old_match + pixel - (old_node << old_shifts.x);
    ivec2 unmoved = allowed_or(old_match >> shifts.y, safe_match);
    return vec4(allowed_or(continued >> shifts.y, unmoved), has_errors ? old.z : 0.0, 0.0);
}
