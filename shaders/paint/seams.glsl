// The right-hand side of the screened Poisson equation for a correction to the mosaic. The result
// should have the chosen side's gradients, which the mosaic has except at its seams, and keep near
// the cross-fade with its contrast restored.
#include "paint/error.glsl"
#include "paint/sides.glsl"

uniform sampler2D contrast, earlier_error, later_error;
uniform float screening;

// The part of the mosaic's step to a neighbour that belongs to neither side.
vec4 false_step(sides own, ivec2 neighbour)
{
    sides other = sides_at(neighbour);
    return (other.choice - own.choice) * 0.5 * (own.change + other.change);
}

const float UNTRACKED_SAY = 0.03;

// A key that does not show a pixel has little say in its colour.
float say_of(sampler2D error, ivec2 pixel)
{
    return fetch_clamped(error, pixel).r < encode_error(UNTRACKED_ERROR) ? 1.0 : UNTRACKED_SAY;
}

vec4 shade(ivec2 pixel)
{
    sides own = sides_at(pixel);
    vec2 says = vec2(1.0 - fraction, fraction) * vec2(say_of(earlier_error, pixel), say_of(later_error, pixel));
    vec4 wanted = (own.earlier + own.change * says.y / (says.x + says.y)) * texelFetch(contrast, ivec2(0, 0), 0) +
                  texelFetch(contrast, ivec2(1, 0), 0);
    return screening * (wanted - mosaic(own)) + false_step(own, pixel + LEFT) +
           false_step(own, pixel + RIGHT) + false_step(own, pixel + UP) +
           false_step(own, pixel + DOWN);
}
