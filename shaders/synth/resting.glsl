// Which nodes the search may skip.

#include "synth/grid.glsl"
#ifdef OPEN_LEVELS
#include "synth/open_levels.glsl"
#endif

#ifdef TARGET_MASK
uniform sampler2D needed; // above 0 where a node's patch touches a marked pixel
#endif
uniform sampler2D settled; // 1 for each tile of 4 by 4 nodes that has stopped changing

bool is_needed(ivec2 node)
{
#ifdef TARGET_MASK
    return texelFetch(needed, node, 0).x > 0.0;
#else
    return true;
#endif
}

bool is_resting(ivec2 node)
{
    bool has_settled = texelFetch(settled, node >> 2, 0).x > 0.0;
#ifdef OPEN_LEVELS
    has_settled = has_settled || !is_open(node);
#endif
    return has_settled || !is_needed(node);
}
