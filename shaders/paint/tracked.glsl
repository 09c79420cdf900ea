#include "track/nodes.glsl"

// Whether paint at that offset is the tracker's own. `tracked` is the tracker's offset and its trust.
bool is_tracked(vec2 offset, vec3 tracked)
{
    const float SAME_SOURCE = 1.0; // nodes
    return tracked.z >= 0.5 && distance(tracked.xy, offset) < SAME_SOURCE;
}
