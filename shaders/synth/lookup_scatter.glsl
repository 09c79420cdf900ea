// Files samples of the source in the lookup table.

#include "synth/lookup.glsl"

uniform int samples_across;

ivec2 scatter(ivec2 item)
{
    load_metric();
    load_lookup();
    ivec2 match = sample_match(item.y * samples_across + item.x + 1), slot = source_slot(match);
    return allowed_or(match, ivec2(-1)) == match ? slot : ivec2(-2);
}
