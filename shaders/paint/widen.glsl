// Extends the subject's offsets and motion outward over the band. The paint around a thing belongs
// to it, though the footage under that paint is background, and moves as such.
// Output: the offset (xy), its trust (z) and its mismatch (w). Second output: the motion.
#include "track/nodes.glsl"

uniform sampler2D offsets, motion, confidence;
uniform sampler2D silhouette; // sampled linearly
uniform float band;           // nodes

// In bands. Nodes on the outline are mixtures, so the motion is taken from this far inside.
const float DEPTH = 0.4, THIN_DEPTH = 0.15;

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(offsets);
    vec2 node = vec2(pixel), inner = node;
    float distance = at(silhouette, node).x;
    if (distance > -DEPTH && distance <= 1.0 && at(confidence, node).x > 0.5) {
        vec2 outward =
            vec2(at(silhouette, node + vec2(1.0, 0.0)).x - at(silhouette, node - vec2(1.0, 0.0)).x,
                 at(silhouette, node + vec2(0.0, 1.0)).x - at(silhouette, node - vec2(0.0, 1.0)).x);
        outward *= band / (length(outward) + 1e-6);
        inner = node - (distance + DEPTH) * outward;
        if (at(silhouette, inner).x > -THIN_DEPTH)
            inner = node - max(distance + THIN_DEPTH, 0.0) * outward;
    }
    second = at(motion, floor(inner + 0.5));
    return sample_field(offsets, inner);
}
