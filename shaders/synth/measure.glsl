// Measures each match's error against the current output, into z of the field.

#include "synth/error.glsl"
#include "synth/resting.glsl"

uniform sampler2D field;

vec4 shade(ivec2 node)
{
    load_metric();
    vec4 entry = texelFetch(field, node, 0);
    if (!is_needed(node))
        return entry;
    float error = 0.0;
    for (int y = -RADIUS; y <= RADIUS; y++) {
        for (int x = -RADIUS; x <= RADIUS; x++) {
            SourceTap found = source_tap(ivec2(entry.xy) + STEP * ivec2(x, y));
            error += tap_error(target_tap(node + ivec2(x, y)), found);
        }
    }
    return vec4(entry.xy, error * TO_PATCH, entry.w);
}
