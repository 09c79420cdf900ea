// The position guide (xy): each node's source coordinate by the tracker, from 0 to 1 along the
// longer side.
// Second output: its weight, which is less for what is new, and for what moves on its own, since
// limbs swing past each other.
#include "paint/fold.glsl"

uniform sampler2D offsets, motion, layers;

const float NEW_WEIGHT = 0.3, MOVING_WEIGHT = 0.3;

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(offsets);
    vec2 node = vec2(pixel);
    second = vec4(mix(NEW_WEIGHT, 1.0, at(motion, node).z) *
                  mix(1.0, MOVING_WEIGHT, at(layers, node).x));
    return vec4(folded(node + at(offsets, node).xy) * min(texel.x, texel.y), 0.0, 0.0);
}
