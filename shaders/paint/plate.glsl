// Makes the clean plate from the matches that inpainting found.
// xy: the offset to the paint that stands in for what the subject hides, or 0 outside the hole.
// Second output: the colour of the footage's backdrop there, by inverse distance weighting of the
// nearest visible nodes in eight directions.
#include "track/nodes.glsl"

uniform usampler2D field; // at the search's points
uniform sampler2D hole, key_colour;
uniform int subdivision;

const float STRIDE = 3.0; // nodes
const int MOST_STEPS = 200;

// The colour times its weight, and that weight.
vec4 nearest_backdrop(vec2 node, vec2 way)
{
    float apart = 0.0;
    for (int i = 0;
         i < MOST_STEPS && is_on_grid(node + apart * way) && at(hole, node + apart * way).x > 0.5;
         i++)
        apart += STRIDE;
    bool has_found = at(hole, node + apart * way).x < 0.5;
    return has_found ? vec4(at(key_colour, node + apart * way).rgb, 1.0) / (1.0 + apart)
                     : vec4(0.0);
}

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(hole);
    vec2 node = vec2(pixel);
    vec4 sum = vec4(0.0, 0.0, 0.0, 1e-9);
    for (int i = 0; i < 8; i++)
        sum += nearest_backdrop(node, normalize(square_tap(i + i / 4, 3)));
    second = sum / sum.w;
    vec2 source = vec2(texelFetch(field, subdivision * pixel, 0).xy) / float(subdivision);
    return at(hole, node).x > 0.5 ? vec4(source - node, 0.0, 0.0) : vec4(0.0);
}
