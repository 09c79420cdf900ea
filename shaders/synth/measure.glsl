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
    vec2 here = target_place(node), there = source_place(ivec2(entry.xy));
    float error = 0.0;
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++) {
            vec2 tap = vec2(x, y);
            error += tap_error(target_tap(here + tap * node_texel),
                               source_tap(there + tap * source_pitch));
        }
    }
    return vec4(entry.xy, error * PATCH_AREA / squared(float(2 * radius + 1)), entry.w);
}
