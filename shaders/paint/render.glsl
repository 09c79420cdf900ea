// Paints a pixel from the places about it. Neighbours that continue its own place vote on where
// exactly that is, and the key is sampled there once; only the others vote with a colour, so paint
// is averaged at seams alone. A colour counts more where the key's frame looks like this pixel,
// and not at all across the outline of its alpha, which would leave a haze in the clear.
// Second output: the place that was voted for.
#include "paint/cubic.glsl"
#include "track/seam.glsl"

uniform sampler2D places, key, frame, key_frame;
uniform float colour_share; // of all the weights: how far the frames' colours are to be trusted

const int RADIUS = 2;
const float HALF_LIKE_LEVELS = 4.0;

float likeness(vec4 a, vec4 b)
{
    vec3 difference = (a.rgb - b.rgb) * (255.0 / HALF_LIKE_LEVELS);
    return 1.0 / (1.0 + colour_share * dot(difference, difference));
}

vec4 shade(ivec2 pixel, out vec4 second)
{
    ivec2 last = textureSize(places, 0) - 1;
    vec2 own = texelFetch(places, pixel, 0).xy;
    vec4 seen = texelFetch(frame, pixel, 0);
    float covered = coverage(fetch_clamped(key, ivec2(own + 0.5)));
    vec2 shift = vec2(0.0);
    vec4 colours = vec4(0.0);
    float agreeing = 0.0, total = 0.0;
    const int SIDE = 2 * RADIUS + 1;
    for (int tap = 0; tap < SIDE * SIDE; tap += 2) { // a chequerboard
        ivec2 neighbour = clamp(pixel + ivec2(tap % SIDE, tap / SIDE) - RADIUS, ivec2(0), last);
        vec2 proposed = texelFetch(places, neighbour, 0).xy + vec2(pixel - neighbour);
        if (distance(proposed, own) < SEAM_PIXELS) {
            shift += proposed - own;
            agreeing += 1.0;
        } else {
            ivec2 nearest = clamp(ivec2(proposed + 0.5), ivec2(0), last);
            vec4 colour = premultiplied(texelFetch(key, nearest, 0));
            float weight = likeness(texelFetch(key_frame, nearest, 0), seen) *
                           max(1.0 - abs(coverage(colour) - covered), 0.0);
            colours += weight * colour;
            total += weight;
        }
    }
    vec2 place = own + shift / agreeing;
    second = vec4(place, 0.0, 0.0);
    float weight = agreeing * likeness(sample_at(key_frame, place), seen);
    return straightened((colours + weight * sample_cubic(key, place)) / (total + weight));
}
