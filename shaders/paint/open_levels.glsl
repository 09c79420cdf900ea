// At how many levels each node is searched, out of 255. New paint is found from the coarsest, so that
// it has whole strokes, and paint that fits worse than it did is mended at the finer ones. All else
// stays put. Second output: the temporal guide, which is the strokes that the node carried in.
#include "track/cells.glsl"
#include "track/nodes.glsl"

uniform sampler2D sources, own_reasons; // from carry.glsl
uniform sampler2D pooled, detail_layer; // the means of its reasons, and the search's source; sampled linearly

const vec4 MENDED = vec4(0.03, 25.0, 0.8, 0.05), RENEWED = vec4(0.6, 1500.0, 0.8, 0.15); // by reason
const float OWN_SHARE = 0.3;
const float MENDING_LEVELS = 1.0;

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(sources);
    vec4 own = at(sources, vec2(pixel));
    vec4 reasons = between_cells(pooled, vec2(pixel));
    // One stray node is a speck of ink, which its neighbours must not outweigh.
    reasons.w = max(reasons.w, OWN_SHARE * at(own_reasons, vec2(pixel)).w);
    second = textureLod(detail_layer, (own.xy + 0.5) / vec2(textureSize(detail_layer, 0)), 0.0);
    float levels = any(greaterThan(reasons, RENEWED)) ? 255.0 : any(greaterThan(reasons, MENDED)) ? MENDING_LEVELS : 0.0;
    return vec4((1.0 - own.w) * levels / 255.0);
}
