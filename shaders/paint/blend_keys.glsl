// Makes the frame between two keys. Both pictures are warped to meet, so that a line does not
// double. A pixel takes the chosen key's strokes, tinted by a share of the colour cast between the
// keys. The cast is upsampled with regard to edges (joint bilateral), so there is no halo.
// Output: the colour, with straight alpha.
#define OVERSHOOT 0.0 // the pictures have been sampled once already
#include "common/sampling.glsl"
#include "paint/cubic.glsl"
#include "paint/similarity.glsl"

uniform sampler2D earlier, later, choice;
uniform sampler2D gaps;           // from gap.glsl, sampled linearly
uniform sampler2D casts, colours; // from cast.glsl
uniform float fraction;           // of the way from the earlier key to the later
uniform float cell_size;          // in pixels

const float FAINT_CAST = 21.0 / 255.0; // a cast up to this fades with time alone
const float BOLD_MISS = 70.0 / 255.0;  // a difference beyond the cast that is not tinted
const float MOST_SHIFT = 1.5;          // of the difference between the two
const float LEAST_WARP = 0.3;          // pixels; less is not worth the loss of sharpness

vec4 warped(sampler2D side, vec2 pixel, vec2 warp, bool is_used)
{
    warp *= smoothstep(LEAST_WARP, 2.0 * LEAST_WARP, length(warp));
    vec4 colour = tap_at(side, pixel + warp, true);
    if (is_used && warp != vec2(0.0))
        colour = sample_cubic(side, pixel + warp, true);
    return colour;
}

// From those of the nearest cells that have the pixel's colour.
vec4 cast_at(vec2 position, vec4 colour)
{
    ivec2 corner = ivec2(floor(position));
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = 0; i < 4; i++) {
        ivec2 cell = corner + ivec2(i & 1, i >> 1);
        vec2 near = 1.001 - abs(position - vec2(cell));
        float weight = near.x * near.y * paint_similarity(fetch_clamped(colours, cell), colour);
        sum += weight * fetch_clamped(casts, cell);
        total += weight;
    }
    return sum / total;
}

vec4 shade(ivec2 whole)
{
    load_cubic(earlier);
    vec2 pixel = vec2(whole), position = (pixel + 0.5) / cell_size - 0.5;
    vec3 gap = sample_at(gaps, position).xyz;
    float chosen = texelFetch(choice, whole, 0).r;
    vec4 first = warped(earlier, pixel, -gap.z * gap.xy, chosen < 1.0);
    vec4 second = warped(later, pixel, (1.0 - gap.z) * gap.xy, chosen > 0.0);
    vec4 mosaic = first + chosen * (second - first);
    // A key that only guessed at the pixel still counts fully in a faint cast.
    vec4 difference = cast_at(position, 0.5 * (first + second));
    float later_weight =
        mix(gap.z, fraction, 1.0 - smoothstep(FAINT_CAST, 2.0 * FAINT_CAST, length(difference)));
    vec4 shift = (later_weight - chosen) * difference;
    vec4 apart = min(abs(second - first), 1e4);
    // A far larger difference than the cast is a line that only one of them has here.
    shift *= 1.0 - smoothstep(BOLD_MISS, 2.0 * BOLD_MISS,
                              length(min(abs(second - first - difference), 1e4)));
    shift *= min(MOST_SHIFT * length(apart) / (length(shift) + 1e-9), 1.0);
    vec4 colour = clamp(mosaic + shift, min(min(first, second), 0.0),
                        max(max(first, second), coverage(mosaic)));
    return straightened(without_fireflies(colour, mosaic));
}
