// The grid that a field lies on, and where its matches may lie.
// A node is every STEP-th pixel of the level. Its match is a pixel of the level's source, row 0 on
// top, and its patch is the nodes within RADIUS of it.

uniform ivec2 last_node;
uniform ivec4 match_bounds; // least x and y, greatest x and y
#ifdef SOURCE_MASK
uniform sampler2D barred; // above 0 where a patch would touch an excluded pixel
#endif

// The node that stands in for one past the border.
ivec2 node_at(ivec2 node)
{
#ifdef WRAP
    node += (last_node + 1) * (ivec2(lessThan(node, ivec2(0))) - ivec2(greaterThan(node, last_node)));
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
    return ivec2(texelFetch(matches, node, 0).xy);
}
