// Estimates a plain backdrop behind what stands before it. A hidden cell is interpolated along its
// row and its column, and the two estimates are weighted by their inverse variances.
// Output, by cell: the colour (rgb), and its expected error in grey levels (w).
#include "subject/common.glsl"

uniform sampler2D means;      // each cell's mean colour
uniform sampler2D distances;  // the roughest cell on the best path from the border (x), its own (y)
uniform float most_roughness; // of the backdrop, in grey levels

// What adds to the error.
const float CURVATURE = 0.1; // of the change across a gap
const float SLOPE = 1.0;     // grey levels a cell, where only one side is known
const float DRIFT = 0.3;     // grey levels for each cell to the nearest that is known

struct Side {
    vec3 colour;
    float nearness; // 1 over the distance in cells; 0 if the border came first
};

// Whether a cell shows the backdrop. A path from the left or above omits the cell's own roughness.
bool is_known(ivec2 cell)
{
    return all(lessThan(texelFetch(distances, cell, 0).xy, vec2(most_roughness)));
}

Side nearest_known(ivec2 cell, ivec2 way)
{
    ivec2 size = textureSize(means, 0);
    for (int apart = 1; is_inside(vec2(cell + apart * way), size); apart++)
        if (is_known(cell + apart * way))
            return Side(texelFetch(means, cell + apart * way, 0).rgb, 1.0 / float(apart));
    return Side(vec3(0.0), 0.0);
}

// The estimate from two opposite sides, and its error.
vec4 between(Side a, Side b)
{
    float nearness = a.nearness + b.nearness;
    if (nearness == 0.0)
        return vec4(vec3(0.0), GREY_LEVELS);
    float way = b.nearness / nearness, change = GREY_LEVELS * distance(a.colour, b.colour);
    bool has_both = a.nearness > 0.0 && b.nearness > 0.0;
    float error = has_both ? CURVATURE * change * 4.0 * way * (1.0 - way) : SLOPE / nearness;
    return vec4(mix(a.colour, b.colour, way), error + DRIFT / nearness);
}

vec4 shade(ivec2 cell)
{
    if (is_known(cell))
        return vec4(texelFetch(means, cell, 0).rgb, 0.0);
    vec4 row = between(nearest_known(cell, LEFT), nearest_known(cell, RIGHT));
    vec4 column = between(nearest_known(cell, UP), nearest_known(cell, DOWN));
    return mix(row, column, row.w * row.w / (row.w * row.w + column.w * column.w));
}
