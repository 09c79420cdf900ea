// Decides at how many levels of the pyramid each node is searched. New paint is searched from the
// coarsest, so that it gets whole strokes. Paint that fits worse than it did is mended at the
// finest. All else stays as it is.
// All channels: the count, over ALL_LEVELS.
// Second output: the temporal guide, which is the detail layer at the node's starting source.
#include "paint/nnf.glsl"
#include "track/cells.glsl"
#include "track/nodes.glsl"

uniform sampler2D sources, own_reasons; // from advect.glsl
uniform sampler2D pooled;               // local means of the reasons, sampled linearly
uniform sampler2D detail_layer;         // sampled linearly

// Limits on the reasons: newly in view, guide error over the budget, smeared, and stray.
const vec4 MENDED = vec4(0.03, 25.0, 0.8, 0.05), RENEWED = vec4(0.6, 1500.0, 0.8, 0.15);
const float OWN_SHARE = 0.3; // of its own straying, that counts for a node
const float MENDING_LEVELS = 1.0;

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(sources);
    vec4 own = at(sources, vec2(pixel));
    vec4 reasons = between_cells(pooled, vec2(pixel));
    // One stray node is a speck of ink, which its neighbours must not outweigh.
    reasons.w = max(reasons.w, OWN_SHARE * at(own_reasons, vec2(pixel)).w);
    second = sample_at(detail_layer, own.xy);
    float levels = any(greaterThan(reasons, RENEWED))  ? ALL_LEVELS
                   : any(greaterThan(reasons, MENDED)) ? MENDING_LEVELS
                                                       : 0.0;
    return vec4(is_held(own) ? 0.0 : levels / ALL_LEVELS);
}
