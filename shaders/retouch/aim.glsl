// Where each cell should be (xy, as in the mesh) and how surely (z). One that nothing located, or
// that strays from the affine fit of all steps, moves with that fit.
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
    vec2 left = own.xy - shared_step;
    float reach = LEAST_REACH + SPREADS * texelFetch(fit, ivec2(0), 0).w;
    float near = cauchy(squared(left), reach), weight = own.z * near * near;
    vec2 step = shared_step + left * weight / (weight + FIT_WEIGHT);
    return vec4(texelFetch(mesh, cell, 0).xy + speed + step * key_window.z, weight + FIT_WEIGHT, 0.0);
}
