// Fits a plane to the colours in and just around each cell, by least squares. The RMS residual in
// grey levels is the cell's roughness, and a minimax distance over it finds the plain backdrop.
// Output: the cost of starting here (x), and of a step right (y) and down (z).
// Second output: the mean colour (rgb).
#include "subject/geodesic_costs.glsl"
#include "subject/common.glsl"

uniform sampler2D colour;

const int TAPS = CELL / 2 + 1; // a side, each the mean of four pixels

vec4 shade(ivec2 cell, out vec4 second)
{
    // The last cell may be short, and pixels repeated there would bend a gradient.
    ivec2 size = textureSize(colour, 0);
    vec2 centre = vec2(min(cell * CELL, max(size - CELL, 0))) + 0.5 * float(CELL - 1);
    vec3 middle = sample_at(colour, centre).rgb;
    vec3 sum = vec3(0.0), across = sum, down = sum;
    float squares = 0.0, squared_offsets = 0.0;
    for (int i = 0; i < TAPS * TAPS; i++) {
        vec2 offset = 2.0 * square_tap(i, TAPS);
        vec3 seen = sample_at(colour, centre + offset).rgb - middle;
        sum += seen;
        across += offset.x * seen;
        down += offset.y * seen;
        squares += dot(seen, seen);
        squared_offsets += offset.x * offset.x;
    }
    float taps = float(TAPS * TAPS);
    squares -= dot(sum, sum) / taps +
               (dot(across, across) + dot(down, down)) / squared_offsets;
    float roughness = GREY_LEVELS * sqrt(max(squares, 0.0) / taps);
    second = vec4(middle + sum / taps, 0.0);
    float start = max(cost_at_border(cell, (size + CELL - 1) / CELL), roughness);
    return vec4(start, roughness, roughness, 0.0);
}
