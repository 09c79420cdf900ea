// Samples a picture between its pixels with little loss of sharpness.
#include "flow/sampling.glsl"
#include "video/alpha.glsl"

// Keys' cubic. Catmull and Rom's -0.5 would soften fine brushwork.
const float SHARPNESS = -0.75;

vec4 cubic_weights(float t)
{
    vec2 near = vec2(t, 1.0 - t);
    vec2 inner = ((SHARPNESS + 2.0) * near - (SHARPNESS + 3.0)) * near * near + 1.0;
    vec2 outer = SHARPNESS * near * near.yx * near.yx;
    return vec4(outer.x, inner, outer.y);
}

vec4 cubic_row(sampler2D image, ivec2 pixel, vec4 weights)
{
    return weights.x * premultiplied(fetch_clamped(image, pixel + LEFT)) +
           weights.y * premultiplied(fetch_clamped(image, pixel)) +
           weights.z * premultiplied(fetch_clamped(image, pixel + RIGHT)) +
           weights.w * premultiplied(fetch_clamped(image, pixel + 2 * RIGHT));
}

// Takes straight alpha and gives it multiplied in.
vec4 sample_cubic(sampler2D image, vec2 position)
{
    vec2 corner = floor(position);
    ivec2 pixel = ivec2(corner);
    vec4 across = cubic_weights(position.x - corner.x), down = cubic_weights(position.y - corner.y);
    return down.x * cubic_row(image, pixel + UP, across) +
           down.y * cubic_row(image, pixel, across) +
           down.z * cubic_row(image, pixel + DOWN, across) +
           down.w * cubic_row(image, pixel + 2 * DOWN, across);
}
