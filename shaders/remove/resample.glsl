// Adds one kept frame's part of the picture.
#include "common/cubic.glsl"
#include "remove/common.glsl"

uniform sampler2D places, gain, kept;
uniform float index;

const float LOBE = -0.6;

// Floats have no white or black to stop the ring about a highlight, so this does.
vec4 sample_kept(vec2 position)
{
    vec4 sharp = sample_sharp(kept, position, LOBE);
#ifdef FLOATS
    const float MOST_RING = 0.1;
    vec4 low = fetch_clamped(kept, ivec2(floor(position))), high = low;
    for (int i = 1; i < 4; i++) {
        vec4 tap = fetch_clamped(kept, ivec2(floor(position)) + ivec2(i & 1, i >> 1));
        low = min(low, tap);
        high = max(high, tap);
    }
    sharp = clamp(sharp, max(low - MOST_RING, min(low, 0.0)), high + MOST_RING);
#endif
    return sharp;
}

vec4 shade(ivec2 pixel)
{
    vec3 place = texelFetch(places, pixel, 0).xyz;
    vec4 colour = vec4(0.0);
    if (place.z == index)
        colour = texelFetch(gain, pixel, 0) * sample_kept(vec2(pixel) + place.xy);
    return colour;
}
