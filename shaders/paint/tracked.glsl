// In a plain tile every node is tracked.
#include "track/nodes.glsl"

uniform sampler2D tracked;

bool is_tracked(vec2 node)
{
    return IS_PLAIN || at(tracked, node).z >= 0.5;
}
