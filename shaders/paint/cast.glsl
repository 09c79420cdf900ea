// Measures the colour cast between the two keys' pictures, apart from their strokes: an edge-aware
// (bilateral) mean of their difference. Where much of the similar paint nearby is the same in both,
// as flat colour is, only the shapes differ, and there is no cast.
// Output: the later minus the earlier, premultiplied, for each cell.
// Second output: the cell's colour, midway between the two.
#include "common/sampling.glsl"
#include "paint/similarity.glsl"
#include "paint/spiral.glsl"

uniform sampler2D earlier, later;
uniform float cell_size; // in pixels

const int TAPS = 40;
const float NEAREST = 0.2, FARTHEST = 5.0, MEAN_REACH = 1.2; // cells
const float SAME_PAINT = 2.5 / 255.0;
const float SELDOM_SAME = 0.03, OFTEN_SAME = 0.1; // shares of the similar paint

vec4 shade(ivec2 cell, out vec4 second)
{
    mat2 next_tap = spiral_step(NEAREST, FARTHEST, TAPS);
    vec2 centre = (vec2(cell) + 0.5) * cell_size, way = vec2(NEAREST, 0.0);
    second = 0.5 * (premultiplied(fetch_clamped(earlier, ivec2(centre))) +
                    premultiplied(fetch_clamped(later, ivec2(centre))));
    vec4 sum = vec4(0.0);
    vec3 totals = vec3(0.0); // the mean's weights, the similar paint, and the identical paint
    for (int i = 0; i < TAPS; i++, way = next_tap * way) {
        ivec2 tap = ivec2(centre + cell_size * way);
        vec4 first = premultiplied(fetch_clamped(earlier, tap));
        vec4 change = clamp(premultiplied(fetch_clamped(later, tap)) - first, -1e4, 1e4);
        float like = paint_similarity(first + 0.5 * change, second), area = length(way);
        float weight = like * area * exp2(-dot(way, way) / (MEAN_REACH * MEAN_REACH));
        sum += weight * change;
        totals += vec3(weight, like * area * vec2(1.0, float(length(change) < SAME_PAINT)));
    }
    float is_cast = 1.0 - smoothstep(SELDOM_SAME, OFTEN_SAME, totals.z / totals.y);
    return mix(is_cast * sum / totals.x, vec4(0.0), is_alpha());
}
