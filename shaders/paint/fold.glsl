// Paint that runs off the key goes on from further in, as one piece, so that what enters the frame
// starts with whole strokes from the nearest part of the key.
#include "track/nodes.glsl"

const float FOLD_SHARE = 0.15; // of the key's size
const float SLACK = 1.0;        // nodes, or paint along the border would be renewed in every frame

vec2 folded(vec2 source)
{
    vec2 size = 1.0 / texel, fold = ceil(FOLD_SHARE * size);
    return source + fold * (ceil(max(-1.0 - SLACK - source, 0.0) / fold) - ceil(max(source - size - SLACK, 0.0) / fold));
}
