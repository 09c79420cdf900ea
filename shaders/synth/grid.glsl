// The grid that a field lies on, and where its matches may lie.
// A node is every node_step-th pixel of the level. Its match is a pixel of the level's source, row
// 0 on top, and its patch is the nodes within `radius` of it.

#include "common/fetch.glsl"

uniform ivec2 grid_size;
uniform ivec2 step_and_radius; // not defines, so that one program serves all grids
uniform ivec4 source_bounds; // of a match: least x and y, and then 1 past the greatest
#ifdef SOURCE_MASK
uniform sampler2D barred; // above 0 where a patch would touch an excluded pixel
#endif

int node_step, radius;
ivec2 last_node;
ivec4 match_bounds; // inclusive
vec2 node_texel;

// A pass calls this first. Inside a loop or a branch, llvmpipe reads a uniform lane by lane, at
// many times the cost. A plain copy would be optimised away, so each value is computed.
void load_grid()
{
    node_step = abs(step_and_radius.x);
    radius = abs(step_and_radius.y);
    last_node = grid_size - 1;
    node_texel = 1.0 / vec2(grid_size);
    match_bounds = source_bounds - ivec4(0, 0, 1, 1);
}

// The node that stands in for one past the border.
ivec2 node_at(ivec2 node)
{
#ifdef WRAP
    node += (last_node + 1) *
        (ivec2(lessThan(node, ivec2(0))) - ivec2(greaterThan(node, last_node)));
#endif
    return clamp(node, ivec2(0), last_node);
}

// The way from `node` to node_at(node + offset).
ivec2 offset_taken(ivec2 node, ivec2 offset)
{
#ifdef WRAP
    return offset;
#else
    return node_at(node + offset) - node;
#endif
}

// Walks a square of taps row by row. One short loop compiles far sooner than two unrolled ones.
vec2 next_tap(vec2 tap, float reach, float stride)
{
    tap.x += stride;
    return tap.x > reach ? tap + vec2(-2.0 * reach - 1.0, 1.0) : tap;
}

// Of 3 by 3 places around (0, 0), row by row.
ivec2 place_of_nine(int index)
{
    int row = (11 * index) >> 5; // index / 3
    return ivec2(index - 3 * row, row) - 1;
}

// `match` moved inside the source, or `otherwise` if it is barred there.
ivec2 allowed_or(ivec2 match, ivec2 otherwise)
{
    match = clamp(match, match_bounds.xy, match_bounds.zw);
#ifdef SOURCE_MASK
    return texelFetch(barred, match, 0).x > 0.0 ? otherwise : match;
#else
    return match;
#endif
}

ivec2 match_of(sampler2D matches, ivec2 node)
{
    return ivec2(FETCH(matches, node, node_texel).xy);
}
