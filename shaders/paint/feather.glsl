// Hides seams in a soft painting by a blend in two bands (Burt and Adelson, 1983). A node keeps its
// own piece's detail layer. Its base layer becomes the mean of what the pieces around it would show
// there, weighted by their guide error. Tracked paint stays as it is.
// Output: what to add to the node's colour.
#include "paint/alpha.glsl"
#include "paint/guide_error.glsl"
#include "paint/piece.glsl"
#include "paint/spiral.glsl"
#include "paint/tracked.glsl"
#include "track/cells.glsl"

uniform sampler2D nnf, offsets;
uniform sampler2D tones, softness; // the blurred key and its softness; sampled linearly
uniform float unit;                // nodes

const int TAPS = 12;
const float NEAREST = 1.5, FARTHEST = 7.0; // units
const float GUIDE_ERROR_SCALE = 200.0;     // the guide error that quarters a weight
const float TRACKED_WEIGHT = 6.0;          // it does not change, so its neighbours must
const float OWN_WEIGHT = 1e-3;

vec4 shade(ivec2 pixel)
{
    mat2 next_tap = spiral_step(NEAREST, FARTHEST, TAPS);
    load_nodes(nnf);
    vec2 node = vec2(pixel), own = at(nnf, node).xy, way = vec2(NEAREST * unit, 0.0);
    guide_values guides = guides_at(node);
    vec4 tone = at(tones, node + own), sum = vec4(0.0);
    float share =
        is_tracked(own, at(offsets, node).xyz) ? 0.0 : between_cells(softness, node + own).x;
    float total = OWN_WEIGHT;
    for (int i = 0; i < (share > 0.0 ? TAPS : 0); i++, way = next_tap * way) {
        vec2 other = at(nnf, node + way).xy,
             source = node + (is_one_piece(own, other, way) ? own : other);
        vec4 theirs = at(tones, source);
        float fit = 1.0 / (1.0 + guide_error(guides, source) / GUIDE_ERROR_SCALE);
        float weight = fit * fit * coverage(theirs) *
                       (is_tracked(other, at(offsets, node + way).xyz) ? TRACKED_WEIGHT : 1.0);
        sum += weight * (theirs - tone);
        total += weight;
    }
    return mix(share * sum / total, vec4(0.0), is_alpha());
}
