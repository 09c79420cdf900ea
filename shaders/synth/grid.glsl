// The grid that a field lies on, and where its matches may lie.
// A node is every STEP-th pixel of the level. Its match is a pixel of the level's source, row 0 on
// top, and its patch is the nodes within RADIUS of it.

uniform ivec2 last_node;
uniform ivec4 match_bounds; // least x and y, greatest x and y

ivec2 node_at(ivec2 node)
{
    return clamp(node, ivec2(0), last_node);
}

ivec2 nearest_allowed(ivec2 match)
{
    return clamp(match, match_bounds.xy, match_bounds.zw);
}

ivec2 match_of(sampler2D matches, ivec2 node)
{
    return ivec2(texelFetch(matches, node, 0).xy);
}
