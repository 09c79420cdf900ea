// The base layer of a graded key. Such a picture has no strokes to hide a seam between hues. So an
// untracked node gets a bilateral mean of the colours that the nodes around it propose, weighted by
// how alike the footage is, and averaged over time along the flow.
// rgb: the colour. Alpha: how far it applies.
#include "common/robust.glsl"
#include "paint/alpha.glsl"
#include "paint/grade.glsl"
#include "paint/spiral.glsl"
#include "paint/tracked.glsl"
#include "track/mismatch.glsl"

uniform sampler2D nnf, offsets, motion, colour, gain, key, key_colour;
uniform sampler2D last; // this pass's output for the last frame, sampled linearly
uniform float unit;     // nodes

const int TAPS = 16;
const float NEAREST = 1.0, FARTHEST = 24.0; // units
const float COLOUR_SCALE = 25.0;            // grey levels, of the Cauchy weight
const float MEMORY = 0.8;                   // the last frame's share
const float FULL_RESPONSE = 0.3;            // to luma, from which it applies in full

vec4 shade(ivec2 pixel)
{
    mat2 next_tap = spiral_step(NEAREST, FARTHEST, TAPS);
    load_nodes(nnf);
    vec2 node = vec2(pixel), offset = at(nnf, node).xy, way = vec2(NEAREST * unit, 0.0);
    response own = response_at(node + offset);
    float share = min(length(own.luma) / FULL_RESPONSE, 1.0) *
                  float(!is_tracked(offset, at(offsets, node).xyz));
    vec4 footage = at(colour, node) / at(gain, node), sum = vec4(0.0);
    for (int i = 0; i <= (share > 0.0 ? TAPS : 0); i++, way = next_tap * way) {
        vec2 other = i == 0 ? node : node + way, source = other + at(nnf, other).xy;
        vec4 key_footage = at(key_colour, source),
             paint = straightened(premultiplied(at(key, source)));
        float near = cauchy(squared_difference(footage, key_footage), COLOUR_SCALE);
        sum += near * near * (coverage(paint) + 1e-6) *
               vec4(clamp(paint.rgb, -1e3, 1e3) + respond(own, footage.rgb - key_footage.rgb), 1.0);
    }
    vec4 moved = at(motion, node), before = at(last, node + moved.xy);
    return vec4(mix(sum.rgb / sum.a, before.rgb, MEMORY * moved.w * before.a), share);
}
