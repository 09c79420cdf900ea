// The colour, times its gain, of each pixel whose source is in reference number `index`, by bicubic
// interpolation. Other pixels get 0, so that the passes of all references add up to the fill.
#include "common/cubic.glsl"
#include "remove/sources.glsl"

uniform sampler2D sources, gain, reference;
uniform float index;

// Floats are not clipped to black and white, so this limits the ringing about a highlight.
vec4 sample_reference(vec2 position)
{
    vec4 sharp = sample_sharp(reference, position, REPEATABLE_LOBE);
#ifdef FLOATS
    const float MOST_RING = 0.1; // of white
    vec4 low = fetch_clamped(reference, ivec2(floor(position))), high = low;
    for (int i = 1; i < 4; i++) {
        vec4 tap = fetch_clamped(reference, ivec2(floor(position)) + ivec2(i & 1, i >> 1));
        low = min(low, tap);
        high = max(high, tap);
    }
    sharp = clamp(sharp, max(low - MOST_RING, min(low, 0.0)), high + MOST_RING);
#endif
    return sharp;
}

vec4 shade(ivec2 pixel)
{
    Source source = source_at(sources, pixel);
    vec4 colour = vec4(0.0);
    if (source.reference == index)
        colour = texelFetch(gain, pixel, 0) * sample_reference(vec2(pixel) + source.offset);
    return colour;
}
