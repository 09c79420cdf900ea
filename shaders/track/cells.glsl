// A cell is a square of nodes. Registration and the model of the background work on cells.
const int CELL = 4; // nodes each way

vec2 cell_centre(ivec2 cell)
{
    return vec2(cell * CELL) + 0.5 * float(CELL - 1);
}

// Bilinear, at a position in nodes.
vec4 between_cells(sampler2D cells, vec2 position)
{
    return textureLod(cells, (position + 0.5) / vec2(CELL * textureSize(cells, 0)), 0.0);
}
