// Averages the colours that overlapping matches propose.
// style, initial: up to four channels.
// shifts: the log2 spacing in their pixels of the nodes (x) and of the level's source (y).

#include "synth/grid.glsl"

uniform sampler2D field, style;
uniform ivec2 shifts;
uniform float error_scale;
uniform bool is_8_bit;
#ifdef TARGET_MASK
uniform sampler2D marked, initial;
#endif

float weight_of(float error)
{
#ifdef WEIGHTED
    // The comparison also catches a NaN from overflowing float channels.
    return 1.0 / (1.0 + (error < 1e30 ? error : 1e30) * error_scale);
#else
    return 1.0;
#endif
}

vec4 shade(ivec2 node)
{
    load_grid();
    vec2 texel = TEXEL_SIZE(style), origin = 0.5 * texel, pitch = texel * float(1 << shifts.y);
#ifdef TARGET_MASK
    if (texelFetch(marked, node, 0).x == 0.0)
        return texelFetch(initial, node << shifts.x, 0);
#endif
    // Summing differences keeps a float exact where all the votes agree.
    vec4 own = textureLod(style, origin + FETCH(field, node, node_texel).xy * pitch, 0.0);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int y = -RADIUS; y <= RADIUS; y++) {
        for (int x = -RADIUS; x <= RADIUS; x++) {
            vec4 voter = FETCH(field, node_at(node + ivec2(x, y)), node_texel);
            vec2 position = voter.xy - vec2(STEP * offset_taken(node, ivec2(x, y)));
            sum += weight_of(voter.z) * (textureLod(style, origin + position * pitch, 0.0) - own);
            total += weight_of(voter.z);
        }
    }
    // GL lets a driver store either of the two nearest values, and NVIDIA's does.
    vec4 mean = own + sum / total;
    return is_8_bit ? floor(mean * 255.0 + 0.5) / 255.0 : mean;
}
