// Tells tracked paint from synthesised paint.
#include "track/nodes.glsl"

// `offset` is the NNF's, and `tracked` is the tracker's offset and its trust.
bool is_tracked(vec2 offset, vec3 tracked)
{
    const float SAME_SOURCE = 1.0; // nodes
    return tracked.z >= 0.5 && distance(tracked.xy, offset) < SAME_SOURCE;
}
