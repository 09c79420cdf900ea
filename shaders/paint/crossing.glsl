// Finds the outline of a matte between two nodes, for the distance transform.
#include "track/nodes.glsl"

// The distance from 0 to where a matte passes a half, if it does so between `position` - 1, where
// it is `before`, and `position`.
float distance_to_crossing(float position, float before, float cover)
{
    bool crosses = (before < 0.5) != (cover < 0.5);
    const float FAR = 1e6; // nodes
    return crosses ? abs(position - (cover - 0.5) / (cover - before)) : FAR;
}
