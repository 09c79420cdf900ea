// Averages the colours that overlapping matches propose.
// style: four channels at full size; the level's source is its every 2^level-th pixel.

#include "synth/grid.glsl"

uniform sampler2D field, style;
uniform int level;
uniform float error_scale;

vec4 shade(ivec2 node)
{
    // Summing differences keeps a float exact where all the votes agree.
    vec4 own = texelFetch(style, match_of(field, node) << level, 0);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int y = -RADIUS; y <= RADIUS; y++) {
        for (int x = -RADIUS; x <= RADIUS; x++) {
            ivec2 voter = node_at(node + ivec2(x, y));
            vec4 entry = texelFetch(field, voter, 0);
            // Past the border, the nearest node votes again for this one.
            ivec2 position = ivec2(entry.xy) + STEP * (node - voter);
#ifdef WEIGHTED
            float weight = 1.0 / (1.0 + (entry.z < 1e30 ? entry.z : 1e30) * error_scale);
#else
            float weight = 1.0;
#endif
            sum += weight * (texelFetch(style, position << level, 0) - own);
            total += weight;
        }
    }
    return own + sum / total;
}
