// Brings a source coordinate that has left the key back in, by whole steps of a fixed size. What
// enters the frame then starts as one piece, with whole strokes from the nearest part of the key.
#include "track/nodes.glsl"

const float FOLD_SHARE = 0.15; // of the key's size
const float SLACK = 1.0;       // nodes; without it the border would be searched in every frame

vec2 folded(vec2 source)
{
    vec2 size = 1.0 / texel, fold = ceil(FOLD_SHARE * size);
    return source + fold * (ceil(max(-1.0 - SLACK - source, 0.0) / fold) -
                            ceil(max(source - size - SLACK, 0.0) / fold));
}
