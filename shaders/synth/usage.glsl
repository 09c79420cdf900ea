// The price of using a source patch: uniformity times its use, where 1 is even use.
// usage: one texel for each cell of 2^usage_shift source pixels a side.

#include "common/fetch.glsl"

uniform sampler2D usage;
uniform int usage_shift;
uniform float uniformity;

vec2 last_cell, cell_texel;
float pixel_in_cells;
float price; // of even use

// As load_grid().
void load_usage()
{
    last_cell = vec2(textureSize(usage, 0) - 1);
    cell_texel = TEXEL_SIZE(usage);
    pixel_in_cells = 1.0 / float(1 << usage_shift);
    price = abs(uniformity);
}

float usage_cost(ivec2 match)
{
    return price * FETCH(usage, match, cell_texel * pixel_in_cells).x;
}

float use_of_cell(float x, float y)
{
    return FETCH(usage, vec2(x, y), cell_texel).x;
}

// Bilinear between cells. With one price for a cell, a crowd would gather on its best pixel.
float fine_usage_cost(ivec2 match)
{
    vec2 at = clamp(CENTRE(match, pixel_in_cells) - 0.5, vec2(0.0), last_cell);
    vec2 low = floor(at), high = ceil(at), share = at - low;
    vec2 rows = mix(vec2(use_of_cell(low.x, low.y), use_of_cell(low.x, high.y)),
                    vec2(use_of_cell(high.x, low.y), use_of_cell(high.x, high.y)), share.x);
    return price * mix(rows.x, rows.y, share.y);
}
