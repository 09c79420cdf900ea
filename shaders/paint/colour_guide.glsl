// The colour guide: the frame with the gain divided out, and blurred to remove the grain and fine
// texture that would break strokes up.
// Second output: the edge guide, which is 0.5 plus the luma that the blur removed.
#include "track/nodes.glsl"

uniform sampler2D colour, gain; // both sampled linearly
uniform float spacing;          // of the taps, in nodes

// A smaller gain is shading, which a painter would paint. In octaves.
const float SHADING = 0.2, LIGHTING = 0.5;
const float SIDE_WEIGHT = 0.6; // of the outer taps, against 1 for the middle

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(colour);
    vec2 node = vec2(pixel);
    vec3 soft = vec3(0.0), octaves = log2(at(gain, node).rgb);
    vec3 illumination = exp2(octaves * smoothstep(SHADING, LIGHTING, length(octaves) / sqrt(3.0)));
    for (int i = 0; i < 9; i++) {
        vec2 tap = square_tap(i, 3),
             weights = (1.0 - (1.0 - SIDE_WEIGHT) * abs(tap)) / (1.0 + 2.0 * SIDE_WEIGHT);
        soft += weights.x * weights.y * at(colour, node + spacing * tap).rgb;
    }
    second = vec4(0.5 + dot((at(colour, node).rgb - soft) / illumination, LUMA));
    return vec4(soft / illumination, 1.0);
}
