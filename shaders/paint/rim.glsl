// Finds the paint that belongs to the subject. Paint is wider than the thing that it shows, so that
// is the subject and its band, except where a ray can leave the band without a change of colour.
// All channels: 1 for such a node of the key, and else 0.
#include "track/nodes.glsl"

uniform sampler2D silhouette, paint; // both sampled linearly
uniform float band;                  // nodes

const int RAYS = 16, STEPS = 64;
const float RAY_BANDS = 6.0; // a ray's length
const float SAME_PAINT = 14.0 / 255.0;

bool runs_out(vec2 node, vec4 colour, vec2 stride)
{
    for (int i = 0; i < STEPS; i++) {
        node += stride;
        float distance = at(silhouette, node).x;
        if (distance < 0.0 || length(at(paint, node) - colour) > SAME_PAINT)
            return false;
        if (distance > 1.0)
            return true;
    }
    return false;
}

vec4 shade(ivec2 pixel)
{
    load_nodes(silhouette);
    vec2 node = vec2(pixel);
    float distance = at(silhouette, node).x, stride = RAY_BANDS * band / float(STEPS);
    vec4 colour = at(paint, node);
    bool is_owned = distance <= 1.0;
    for (int ray = 0; ray < RAYS && is_owned && distance > 0.0; ray++) {
        float angle = radians(360.0) * float(ray) / float(RAYS);
        is_owned = !runs_out(node, colour, stride * vec2(cos(angle), sin(angle)));
    }
    return vec4(is_owned);
}
