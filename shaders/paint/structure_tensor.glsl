// The structure tensor of a picture's pixels at each node, in squared grey levels over all channels:
// xx - yy, 2 xy and xx + yy. The first two over the third say which way its lines run, and how clearly.
#include "common/sampling.glsl"

uniform sampler2D picture; // with straight alpha if ALPHA is defined, and else with it multiplied in
uniform int node_size;     // in pixels

#ifndef ALPHA
#define ALPHA -1
#endif
#include "paint/alpha.glsl"

vec4 paint_at(ivec2 pixel)
{
    return premultiplied(fetch_clamped(picture, pixel));
}

vec4 shade(ivec2 node)
{
    ivec2 pixel = node * node_size + (node_size - 1) / 2;
    vec4 falling = clamp(paint_at(pixel + RIGHT + DOWN) - paint_at(pixel), -1.0, 1.0);
    vec4 rising = clamp(paint_at(pixel + RIGHT) - paint_at(pixel + DOWN), -1.0, 1.0);
    vec4 x = 127.5 * (falling + rising), y = 127.5 * (falling - rising);
    return vec4(dot(x, x) - dot(y, y), 2.0 * dot(x, y), dot(x, x) + dot(y, y), 0.0);
}
