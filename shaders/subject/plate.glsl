// Updates the segmenter's plate: the background as it was last seen. Behind the subject it moves on
// with the background around it, and is slowly forgotten.
// Output: the colour (rgb), and its confidence from 0 to 1 (a).
#include "subject/common.glsl"

uniform sampler2D plate, layers, colour, probability;

const float KEPT_A_FRAME = 0.97;

vec4 shade(ivec2 pixel)
{
    float hidden = 0.0;
    for (int i = 0; i < 9; i++)
        hidden = max(hidden, fetch_clamped(probability, pixel + ivec2(i % 3 - 1, i / 3 - 1)).x);
    vec2 from = vec2(pixel) + sample_cells(layers, vec2(pixel), CELL).xy;
    vec4 old = sample_at(plate, from);
    old.a *= is_inside(from, textureSize(plate, 0)) ? KEPT_A_FRAME : 0.0;
    float seen = (1.0 - hidden) * (1.0 - hidden);
    float known = mix(old.a, 1.0, seen);
    return vec4(mix(old.rgb, texelFetch(colour, pixel, 0).rgb, seen / max(known, 1e-3)), known);
}
