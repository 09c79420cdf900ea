// The target of each cell (xy, as in the mesh) and its weight (z). A cell whose step was not
// measured, or is an outlier of the affine fit to all steps, moves with that fit.
#include "common/robust.glsl"
#include "retouch/window.glsl"
#include "track/affine.glsl"

uniform sampler2D mesh, steps, fit;

const float FIT_WEIGHT = 0.02;
const float SPREADS = 3.0, LEAST_REACH = 0.7; // the distance from the fit that counts a quarter

vec4 shade(ivec2 cell)
{
    vec3 own = texelFetch(steps, cell, 0).xyz;
    vec2 shared_step = affine_offset(fit, vec2(cell), vec2(textureSize(steps, 0)));
    vec2 residual = own.xy - shared_step;
    float reach = LEAST_REACH + SPREADS * texelFetch(fit, ivec2(0), 0).w;
    float inlier = cauchy(squared(residual), reach), weight = own.z * inlier * inlier;
    vec2 step = shared_step + residual * weight / (weight + FIT_WEIGHT);
    vec2 target = texelFetch(mesh, cell, 0).xy + speed + step * key_window.z;
    return vec4(target, weight + FIT_WEIGHT, 0.0);
}
