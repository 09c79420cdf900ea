// Samples a picture between its pixels with little loss of sharpness.
#include "flow/sampling.glsl"
#include "paint/alpha.glsl"

// Keys' cubic. Catmull and Rom's -0.5 would soften fine brushwork.
const float SHARPNESS = -0.75;

vec4 cubic_weights(float t)
{
    vec2 near = vec2(t, 1.0 - t);
    vec2 inner = ((SHARPNESS + 2.0) * near - (SHARPNESS + 3.0)) * near * near + 1.0;
    vec2 outer = SHARPNESS * near * near.yx * near.yx;
    return vec4(outer.x, inner, outer.y);
}

// Takes straight alpha and gives it multiplied in. The result stays within the taps' range, or flat
// colours would get halos; with alpha, within the nearest four's, so that clear stays clear.
vec4 sample_cubic(sampler2D image, vec2 position)
{
    vec2 corner = floor(position);
    vec4 across = cubic_weights(position.x - corner.x), down = cubic_weights(position.y - corner.y);
    vec4 sum = vec4(0.0), low = vec4(3e38), high = vec4(-3e38);
    for (int tap = 0; tap < 16; tap++) {
        ivec2 index = ivec2(tap & 3, tap >> 2);
        vec4 colour = premultiplied(fetch_clamped(image, ivec2(corner) + index - 1));
        sum += across[index.x] * down[index.y] * colour;
        if (alpha < 0 || (min(index.x, index.y) > 0 && max(index.x, index.y) < 3)) {
            low = min(low, colour);
            high = max(high, colour);
        }
    }
    return clamp(sum, low, high);
}
