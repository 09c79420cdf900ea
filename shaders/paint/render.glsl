// Paints a pixel from the nodes about it. Within one piece of paint the key is sampled once. At a
// seam the other pieces vote too: more where the key's frame looks like this pixel, and not at all
// across the outline of its alpha, which would leave a haze in the clear.
#include "paint/cubic.glsl"
#include "track/mismatch.glsl"
#include "track/nodes.glsl"

uniform sampler2D shown, smooth_shown; // the second is the first, sampled linearly
uniform sampler2D gain, motion, key, frame, key_frame, last;
uniform sampler2D tint, answer; // from tint.glsl
#ifdef KEY_ROWS
uniform usampler2D key_rows;
#define sample_key(place) sample_rows(key_rows, place)
#else
#define sample_key(place) sample_cubic(key, place, true)
#endif
uniform float node_size;    // in pixels
uniform float colour_share; // as in settle.glsl
uniform float relight;
uniform bool is_grey;

const float HALF_LIKE_LEVELS = 8.0;
const float LEAST_FADE = 0.02;

float size, share; // of those uniforms, which llvmpipe would read lane by lane in a branch

float likeness(vec4 seen, vec4 keyed)
{
    return 1.0 / (1.0 + share * squared_difference(seen, keyed));
}

// Changes the colour, and the luma of the key's frame that goes with it.
void vote(vec2 pixel, vec2 position, vec2 offset, vec4 seen, inout vec4 colour, inout float keyed)
{
    vec2 nearest = floor(position + 0.5);
    float covered = coverage(colour), own_weight = likeness(seen, at_pixel(key_frame, floor(pixel + size * offset + 0.5)));
    float total = own_weight / (1.0 + 0.5 * dot(nearest - position, nearest - position)), keyed_sum = 0.0;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 8; i++) {
        vec2 tap = square_tap(i + i / 4, 3);
        vec2 other = at(shown, nearest + tap).xy, apart = nearest + tap - position;
        float weight = 1.0 / (1.0 + 0.5 * dot(apart, apart));
        if (continues(offset, other, tap)) {
            total += weight * own_weight;
        } else {
            vec2 proposed = floor(pixel + size * other + 0.5);
            vec4 paint = premultiplied(at_pixel(key, proposed)), under = at_pixel(key_frame, proposed);
            weight *= likeness(seen, under) * max(1.0 - abs(coverage(paint) - covered), 0.0);
            sum += weight * (paint - colour);
            keyed_sum += weight * (dot(under.rgb, LUMA) - keyed);
            total += weight;
        }
    }
    colour += sum / total;
    keyed += keyed_sum / total;
}

vec4 shade(ivec2 whole)
{
    load_nodes(shown);
    load_cubic(key);
    size = abs(node_size);
    share = colour_share / (HALF_LIKE_LEVELS * HALF_LIKE_LEVELS);
    vec2 pixel = vec2(whole), position = (pixel + 0.5) / size - 0.5;
    vec4 own = at(smooth_shown, position), change = IS_PLAIN ? vec4(0.0) : at(tint, position);
    bool is_near_seam = !IS_PLAIN && own.w > 0.0, answers = change.a > 0.0;
    if (is_near_seam)
        own = follow(shown, position);
    vec2 place = pixel + size * own.xy;
    vec4 colour = sample_key(place);
    change.a = 0.0;

    if (is_near_seam || answers) {
        vec4 seen = at_pixel(frame, pixel) / at(gain, position), response = vec4(0.0);
        float keyed = 0.0;
        if (answers) {
            response = at(answer, position);
            keyed = dot(sample_cubic(key_frame, place, false).rgb, LUMA);
        }
        if (at(shown, floor(position + 0.5)).w > 0.5)
            vote(pixel, position, own.xy, seen, colour, keyed);
        change += response * clamp(dot(seen.rgb, LUMA) - keyed, -1.0, 1.0);
    }
    colour = max(colour + mix(coverage(colour) * change, vec4(0.0), is_alpha()), min(colour, 0.0));
#ifndef KEEPS_LIGHT
    vec4 light = at(gain, position);
    light.rgb = is_grey ? vec3(dot(light.rgb, LUMA)) : light.rgb;
    colour *= mix(mix(vec4(1.0), light, relight), vec4(1.0), is_alpha());
#endif
    if (!IS_PLAIN && own.z > LEAST_FADE) {
        vec4 before = sample_cubic(last, pixel + size * at(motion, floor(position + 0.5)).xy, true);
        // Only the colour fades: what is clear now must be clear.
        colour += own.z * (before * coverage(colour) - colour * coverage(before));
    }
    return straightened(colour);
}
