// What the affine fit leaves of each sure cell's offset, times a weight, which is z. What moves on
// its own is far from the fit, and counts for little. So does a cell beside a doubtful one.
#include "common/robust.glsl"
#include "track/affine.glsl"
#include "track/cells.glsl"
#include "track/nodes.glsl"

uniform sampler2D cells, model, subject;
uniform vec2 size; // in nodes

const float DEVIATIONS = 5.0, LEAST_SCALE = 1.0; // the distance from the fit that counts a quarter

vec4 shade(ivec2 cell)
{
    load_nodes(cells);
    vec3 own = at(cells, vec2(cell)).xyz;
    own.z *= 1.0 - at(subject, vec2(cell)).x;
    for (int i = 1; i < 9; i += 2)
        own.z *= at(cells, vec2(cell) + square_tap(i, 3)).z > 0.0 ? 1.0 : 0.3;
    vec2 residual = own.xy - affine_offset(model, cell_centre(cell), size);
    float scale = LEAST_SCALE + DEVIATIONS * texelFetch(model, ivec2(0), 0).w;
    float inlier = cauchy(squared(residual), scale);
    return vec4(residual, 1.0, 0.0) * own.z * inlier * inlier;
}
