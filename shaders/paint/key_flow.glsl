// Picks the flow from the earlier key's picture to the later's for each cell, and weighs it by how
// well it aligns them: unrelated strokes match under no flow, and get no weight. Flow between
// paintings is unreliable, so a cell takes a neighbour's if that fits better.
// xy: the flow in pixels, times the weight. z: the weight.
#include "common/sampling.glsl"

uniform sampler2D forward, backward, earlier,
    later;                           // at one level of the pyramid, sampled linearly
uniform float level_size, cell_size; // in pixels

const float NOISE = 6.0;                // grey levels
const float UNLIKE = 0.55, ALIKE = 0.2; // dissimilarities
const float NEIGHBOUR_CELLS = 3.0;
const float LENGTH_COST = 0.03; // for each cell of length: along a line, any flow fits

// Of the point that lies halfway between the two.
vec2 flow_at(vec2 centre)
{
    vec2 flow = 0.5 * (sample_at(forward, centre).xy - sample_at(backward, centre).xy);
    return 0.5 * (sample_at(forward, centre - 0.5 * flow).xy -
                  sample_at(backward, centre + 0.5 * flow).xy);
}

// The variance of the two pictures' difference, over the sum of their own.
float dissimilarity(vec2 centre, vec2 flow, float side)
{
    vec3 sum = vec3(0.0), change = vec3(0.0);
    vec2 squares = vec2(0.0);
    for (int i = 0; i < 25; i++) {
        vec2 tap = centre + 0.25 * side * vec2(i % 5 - 2, i / 5 - 2);
        vec3 first = sample_at(earlier, tap - 0.5 * flow).xyz,
             second = sample_at(later, tap + 0.5 * flow).xyz;
        sum += (first + second) / 25.0;
        change += (second - first) / 25.0;
        squares +=
            vec2(dot(first + second, first + second), dot(second - first, second - first)) / 25.0;
    }
    vec2 variances = max(squares - vec2(dot(sum, sum), dot(change, change)), 0.0);
    return (variances.y + NOISE * NOISE) / (0.5 * (variances.x + variances.y) + NOISE * NOISE);
}

vec4 shade(ivec2 cell)
{
    float side = cell_size / level_size;
    vec2 centre = (vec2(cell) + 0.5) * side - 0.5, way = vec2(0.0);
    vec4 best = vec4(0.0, 0.0, 1.0, 1e9); // a flow, its dissimilarity and its cost
    for (int i = 0; i < 5; i++) {
        vec2 flow = flow_at(centre + NEIGHBOUR_CELLS * side * way);
        float unlike = dissimilarity(centre, flow, side),
              cost = unlike + LENGTH_COST * length(flow) / side;
        best = cost < best.w ? vec4(flow, unlike, cost) : best;
        way = i == 0 ? vec2(1.0, 0.0) : vec2(-way.y, way.x);
    }
    return vec4(level_size * best.xy, 1.0, 0.0) * (1.0 - smoothstep(ALIKE, UNLIKE, best.z));
}
