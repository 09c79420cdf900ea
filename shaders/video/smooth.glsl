// One damped Jacobi sweep over: screening * u - laplacian(u) = source.
#include "flow/sampling.glsl"

uniform sampler2D solution, source;
uniform float screening;
uniform float coupling; // 1 over the square of the grid's spacing

const float DAMPING = 0.8; // the best for the errors that a coarser grid cannot see

vec4 shade(ivec2 pixel)
{
    vec4 around = fetch_clamped(solution, pixel + LEFT) + fetch_clamped(solution, pixel + RIGHT) +
                  fetch_clamped(solution, pixel + UP) + fetch_clamped(solution, pixel + DOWN);
    vec4 solved = (texelFetch(source, pixel, 0) + coupling * around) / (screening + 4.0 * coupling);
    return mix(texelFetch(solution, pixel, 0), solved, DAMPING);
}
