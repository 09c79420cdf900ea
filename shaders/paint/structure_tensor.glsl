// The structure tensor of a picture at each node, summed over the channels, in squared grey levels.
// x: xx - yy. y: 2 xy. z: xx + yy. The first two over the third give the direction of its lines and
// their coherence.
#include "common/colour.glsl"
#include "common/sampling.glsl"

uniform sampler2D picture; // with straight alpha if ALPHA is defined, else premultiplied
uniform int node_size;     // in pixels

#ifndef ALPHA
#define ALPHA -1
#endif
#include "paint/alpha.glsl"

const float HALF_LEVELS = 0.5 * GREY_LEVELS;

vec4 paint_at(ivec2 pixel)
{
    return premultiplied(fetch_clamped(picture, pixel));
}

vec4 shade(ivec2 node)
{
    ivec2 pixel = node * node_size + (node_size - 1) / 2;
    vec4 falling = clamp(paint_at(pixel + RIGHT + DOWN) - paint_at(pixel), -1.0, 1.0);
    vec4 rising = clamp(paint_at(pixel + RIGHT) - paint_at(pixel + DOWN), -1.0, 1.0);
    vec4 x = HALF_LEVELS * (falling + rising), y = HALF_LEVELS * (falling - rising);
    return vec4(dot(x, x) - dot(y, y), 2.0 * dot(x, y), dot(x, x) + dot(y, y), 0.0);
}
