// Measures each match's error over its whole patch, against the current output.

#include "synth/error.glsl"

uniform sampler2D field;

vec4 shade(ivec2 node)
{
    ivec2 match = match_of(field, node);
    float error = 0.0;
    for (int y = -RADIUS; y <= RADIUS; y++)
        for (int x = -RADIUS; x <= RADIUS; x++)
            error += tap_error(target_tap(node + ivec2(x, y)), match + STEP * ivec2(x, y));
    return vec4(match, error * (PATCH_AREA / float((2 * RADIUS + 1) * (2 * RADIUS + 1))), 0.0);
}
