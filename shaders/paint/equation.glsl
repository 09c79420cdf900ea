// The equation on one grid: screening * u - laplacian(u) = source, with no flux across borders.
#include "flow/sampling.glsl"

uniform sampler2D solution, source;
uniform float screening;
uniform float coupling; // 1 over the square of the grid's spacing

vec4 residual(ivec2 pixel)
{
    vec4 own = texelFetch(solution, pixel, 0);
    vec4 around = fetch_clamped(solution, pixel + LEFT) + fetch_clamped(solution, pixel + RIGHT) +
                  fetch_clamped(solution, pixel + UP) + fetch_clamped(solution, pixel + DOWN);
    return texelFetch(source, pixel, 0) - screening * own + coupling * (around - 4.0 * own);
}
