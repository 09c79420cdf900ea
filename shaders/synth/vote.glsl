// Averages the colours that overlapping matches propose.
// style, initial: up to four channels.
// shifts: the log2 spacing in their pixels of the nodes (x) and of the level's source (y).
// voter_stride: 1 for all of a patch's nodes, or 2 for a chequerboard of them.

#include "synth/grid.glsl"

uniform sampler2D field, style;
uniform ivec2 shifts;
uniform int voter_stride;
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
    float reach = float(radius), stride = float(voter_stride);
#ifdef TARGET_MASK
    if (texelFetch(marked, node, 0).x == 0.0)
        return texelFetch(initial, node << shifts.x, 0);
#endif
    vec2 here = vec2(node), last = vec2(last_node), voter_pitch = float(node_step) * pitch;
    // Summing differences keeps a float exact where all the votes agree.
    vec4 entry = FETCH(field, node, node_texel);
    vec4 own = textureLod(style, origin + entry.xy * pitch, 0.0);
    vec4 sum = vec4(0.0);
    float total = weight_of(entry.z);
    // Row by row up to the node itself, each voter with the one opposite.
    for (vec2 way = vec2(-reach); way != vec2(0.0); way = next_tap(way, reach, stride)) {
        for (int side = 1; side >= -1; side -= 2) {
#ifdef WRAP
            vec2 taken = float(side) * way;
            vec4 voter = textureLod(field, fract((here + taken + 0.5) * node_texel), 0.0);
#else
            vec2 taken = clamp(float(side) * way, -here, last - here);
            vec4 voter = textureLod(field, (here + taken + 0.5) * node_texel, 0.0);
#endif
            vec4 colour = textureLod(style, origin + voter.xy * pitch - taken * voter_pitch, 0.0);
            sum += weight_of(voter.z) * (colour - own);
            total += weight_of(voter.z);
        }
    }
    // GL lets a driver store either of the two nearest values, and NVIDIA's does.
    vec4 mean = own + sum / total;
    return is_8_bit ? floor(mean * 255.0 + 0.5) / 255.0 : mean;
}
