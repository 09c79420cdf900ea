// Sums the colours from which the gain is estimated, over each of a few large zones of the frame.
// rgb: the mean of the frame's colour times the trust. w: the mean trust.
// Second output: the same for the key's frame, read at the nodes' source coordinates.
#include "track/nodes.glsl"

uniform sampler2D offsets, colour, key_colour;
uniform ivec2 zones;

const int SIDE = 6;          // samples each way
const float BRIGHTEST = 1e4; // keeps sums of HDR colours finite

vec4 shade(ivec2 zone, out vec4 second)
{
    load_nodes(offsets);
    vec2 size = 1.0 / (texel * vec2(zones));
    vec4 frame_sums = second = vec4(0.0);
    for (int i = 0; i < SIDE * SIDE; i++) {
        vec2 node = floor((vec2(zone) + 0.5 + square_tap(i, SIDE) / float(SIDE)) * size);
        vec3 own = at(offsets, node).xyz;
        float weight = own.z * float(is_on_grid(node + own.xy)) / float(SIDE * SIDE);
        frame_sums += weight * vec4(clamp(at(colour, node).rgb, 0.0, BRIGHTEST), 1.0);
        second += weight * vec4(clamp(at(key_colour, node + own.xy).rgb, 0.0, BRIGHTEST), 1.0);
    }
    return frame_sums;
}
