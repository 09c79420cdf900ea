// Costs for the geodesic distance from a frame's strokes. Paint of the object's colour adds to it,
// and any other, such as black, takes from it. A path is dear where it crosses an edge.
// Output: the cost of starting at a stroke that adds (x), and of a step right (y) and down (z).
// Second output: the same for the strokes that take away.
#include "common/colour.glsl"
#include "common/robust.glsl"
#include "common/sampling.glsl"
#include "roto/common.glsl"
#include "subject/geodesic_costs.glsl"

uniform sampler2D strokes, colour; // the second at the shrunk size
uniform int channels, scale;
uniform vec4 colours[1 + MAX_OBJECTS]; // by label
uniform int count, object;

const float LEAST_BRIGHTNESS = 0.2; // darker paint is black
const float NOISE = 4.0, EDGE_COST = 0.7; // grey levels; pixels for each level beyond that

int label_of(vec3 paint)
{
    int label = 1;
    for (int i = 2; i <= count; i++)
        if (squared(paint - colours[i].rgb) < squared(paint - colours[label].rgb))
            label = i;
    return max(paint.r, max(paint.g, paint.b)) < LEAST_BRIGHTNESS ? 0 : label;
}

// 1 where it adds, -1 where it takes away, and 0 where there is no stroke.
int stroke_at(ivec2 pixel)
{
    vec4 paint = unpacked(fetch_clamped(strokes, pixel), channels);
    return paint.a < 0.5 ? 0 : label_of(paint.rgb) == 1 + object ? 1 : -1;
}

float step_cost(ivec2 pixel, ivec2 way)
{
    vec3 change = fetch_clamped(colour, pixel + way).rgb - texelFetch(colour, pixel, 0).rgb;
    return 1.0 + EDGE_COST * max(GREY_LEVELS * length(change) - NOISE, 0.0);
}

vec4 shade(ivec2 pixel, out vec4 second)
{
    int sum = 0;
    for (int i = 0; i < scale * scale; i++)
        sum += stroke_at(pixel * scale + ivec2(i % scale, i / scale));
    vec2 steps = vec2(step_cost(pixel, RIGHT), step_cost(pixel, DOWN));
    second = vec4(sum < 0 ? 0.0 : UNREACHED, steps, 0.0);
    return vec4(sum > 0 ? 0.0 : UNREACHED, steps, 0.0);
}
