// Samples a picture between its pixels with little loss of sharpness.
#include "paint/alpha.glsl"
#include "paint/cubic_weights.glsl"

vec2 pixel_texel;

// As load_nodes() and at(), for pictures of the frame's size.
void load_cubic(sampler2D any)
{
    pixel_texel = 1.0 / vec2(textureSize(any, 0));
}

vec4 at_pixel(sampler2D image, vec2 position)
{
    return textureLod(image, (position + 0.5) * pixel_texel, 0.0);
}

// Takes straight alpha and gives it multiplied in. The result stays within the taps' range, or flat
// colours would get halos; with alpha, within the nearest four's, so that clear stays clear.
vec4 sample_cubic(sampler2D image, vec2 position, bool is_paint)
{
    vec2 corner = floor(position);
    vec4 across = cubic_weights(position.x - corner.x), down = cubic_weights(position.y - corner.y);
    vec4 sum = vec4(0.0), low = vec4(3e38), high = vec4(-3e38);
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            vec4 colour = at_pixel(image, corner + vec2(x - 1, y - 1));
            colour = is_paint ? premultiplied(colour) : colour;
            sum += across[x] * down[y] * colour;
            if (alpha < 0 || (min(x, y) > 0 && max(x, y) < 3)) {
                low = min(low, colour);
                high = max(high, colour);
            }
        }
    }
    return clamp(sum, low, high);
}
