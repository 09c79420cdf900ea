// Each cell's residual from the affine model, ready for push-pull. What moves on its own is far
// from the model and gets little weight, and so does a cell beside one that has no confidence.
// xy: the residual times the weight, in nodes. z: the weight.
#include "common/robust.glsl"
#include "track/affine.glsl"
#include "track/cells.glsl"
#include "track/nodes.glsl"

uniform sampler2D cells, model, subject;
uniform vec2 size; // in nodes

// The Cauchy scale is LEAST_SCALE nodes, plus so many of the model's deviations.
const float DEVIATIONS = 5.0, LEAST_SCALE = 1.0;
const float BESIDE_DOUBT = 0.3; // a factor for each neighbour that has no confidence

vec4 shade(ivec2 cell)
{
    load_nodes(cells);
    vec3 own = at(cells, vec2(cell)).xyz;
    own.z *= 1.0 - at(subject, vec2(cell)).x;
    for (int i = 1; i < 9; i += 2)
        own.z *= at(cells, vec2(cell) + square_tap(i, 3)).z > 0.0 ? 1.0 : BESIDE_DOUBT;
    vec2 residual = own.xy - affine_offset(model, cell_centre(cell), size);
    float scale = LEAST_SCALE + DEVIATIONS * affine_deviation(model);
    float inlier = cauchy(squared(residual), scale);
    return vec4(residual, 1.0, 0.0) * own.z * inlier * inlier;
}
