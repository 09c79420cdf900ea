// Puts the background's offsets in place of the tracker's wherever the front hides this layer, in
// the frame or in the key. The footage says nothing of the layer there, so it keeps its own paint.
// The channels are the tracker's: the offset (xy), the trust (z) and the mismatch (w).
#include "track/nodes.glsl"

uniform sampler2D offsets, background, stillness;
// Signed distances, in bands: from the front's outline, and from that of the layer's own subject.
uniform sampler2D front, key_front, silhouette, key_silhouette;

vec4 shade(ivec2 pixel)
{
    load_nodes(offsets);
    vec2 node = vec2(pixel), behind = at(background, node).xy * (1.0 - at(stillness, node).x);
    vec2 source = node + behind;
    bool is_hidden = min(at(front, node).x, at(key_front, source).x) < 1.0;
    bool is_subject = min(at(silhouette, node).x, at(key_silhouette, source).x) < 1.0;
    return is_hidden && !is_subject ? vec4(behind, float(is_on_grid(source)), 0.0)
                                    : at(offsets, node);
}
