// Paints a pixel from the places about it. Neighbours that continue its own place vote on where
// exactly that is, and the key is sampled there once; only the others vote with a colour. So paint
// is averaged at seams alone. Second output: the place that was voted for.
#include "video/cubic.glsl"

uniform sampler2D places, key;
uniform sampler2D previous, trust; // the temporal guide
uniform vec4 K;
#define SEAM_PIXELS K.x
const int RADIUS = 2;

vec4 shade(ivec2 pixel, out vec4 second)
{
    ivec2 last = textureSize(places, 0) - 1;
    vec2 own = texelFetch(places, pixel, 0).xy;
    vec2 shift = vec2(0.0);
    vec4 others = vec4(0.0);
    float agreeing = 0.0, total = 0.0;
    for (int y = -RADIUS; y <= RADIUS; y++) {
        for (int x = -RADIUS; x <= RADIUS; x++) {
            ivec2 neighbour = clamp(pixel + ivec2(x, y), ivec2(0), last);
            vec2 proposed = texelFetch(places, neighbour, 0).xy + vec2(pixel - neighbour);
            if (distance(proposed, own) < SEAM_PIXELS) {
                shift += proposed - own;
                agreeing += 1.0;
                total += 1.0;
            } else {
                others += K.y * premultiplied(fetch_clamped(key, ivec2(proposed + 0.5)));
                total += K.y;
            }
        }
    }
    vec2 place = own + shift / agreeing;
    second = vec4(mix(own, place, K.w), 0.0, 0.0);
    vec4 colour = (agreeing * sample_cubic(key, place) + others) / total;
    return straightened(mix(colour, texelFetch(previous, pixel, 0), K.z * texelFetch(trust, pixel, 0).r));
}
