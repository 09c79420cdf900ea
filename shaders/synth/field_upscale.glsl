// Carries a field to another grid or level. Nodes between the old ones continue their matches.
// shifts: the log2 spacing, in full-size pixels, of the nodes (x) and of the source (y).

#include "synth/grid.glsl"

uniform sampler2D old_field;
uniform ivec2 old_shifts, shifts;
uniform ivec2 safe_match;
uniform bool has_errors; // which then carry over, to tell the hard nodes
#ifdef OPEN_LEVELS
#include "synth/open_levels.glsl"

uniform sampler2D start_field;

// The start's match for a pixel, in a source of that log2 spacing.
ivec2 started(ivec2 pixel, int level)
{
    vec2 match = texelFetch(start_field, pixel >> (shifts.x - shift_and_level.x), 0).xy;
    return ivec2(floor(match / float(1 << level) + 0.5));
}
#endif

vec4 shade(ivec2 node)
{
    load_grid();
    ivec2 pixel = node << shifts.x;
    ivec2 old_node = pixel >> old_shifts.x;
    vec4 old = texelFetch(old_field, old_node, 0);
    ivec2 old_match = ivec2(floor(old.xy + 0.5)) << old_shifts.y;
    ivec2 continued = old_match + pixel - (old_node << old_shifts.x);
#ifdef OPEN_LEVELS
    ivec2 change =
        abs(ivec2(floor(old.xy + 0.5)) - started(old_node << old_shifts.x, old_shifts.y));
    if (max(change.x, change.y) <= 1 || !is_open(node))
        continued = started(pixel, shifts.y) << shifts.y;
#endif
    ivec2 unmoved = allowed_or(old_match >> shifts.y, safe_match);
    return vec4(allowed_or(continued >> shifts.y, unmoved), has_errors ? old.z : 0.0, 0.0);
}
