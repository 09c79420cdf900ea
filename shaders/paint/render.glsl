// Paints a pixel from the nodes about it. Within one piece of paint the key is sampled once. At a
// seam the other pieces vote too: more where the key's frame looks like this pixel, and not at all
// across the outline of its alpha, which would leave a haze in the clear.
// Second output: the error, which says which of two keys paints the pixel better.
#include "paint/cubic.glsl"
#include "paint/error.glsl"
#include "track/mismatch.glsl"
#include "track/nodes.glsl"

uniform sampler2D shown, tracked, gain, key, frame, key_frame, flow, last;
uniform sampler2D tint, answer; // from tint.glsl
uniform float node_size;    // in pixels
uniform float colour_share; // as in settle.glsl
uniform float relight;
uniform bool is_grey;

const float HALF_LIKE_LEVELS = 8.0;

float likeness(float squared, float share)
{
    return 1.0 / (1.0 + share * squared / (HALF_LIKE_LEVELS * HALF_LIKE_LEVELS));
}

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(shown);
    load_cubic(key);
    vec2 position = (vec2(pixel) + 0.5) / node_size - 0.5, nearest = floor(position + 0.5);
    vec4 own = follow(shown, position), light = at(gain, position);
    vec2 place = vec2(pixel) + node_size * own.xy;
    vec4 seen = at_pixel(frame, vec2(pixel)) / light, colour = sample_cubic(key, place, true);
    float squared = squared_difference(seen, at_pixel(key_frame, place));
    second = vec4(encode_error(COLOUR_ERROR * squared + (at(tracked, position).z < 0.5 ? UNTRACKED_ERROR : 0.0)));
    float size = abs(node_size), share = abs(colour_share);

    vec4 response = at(answer, position);
    float keyed = dot(response, response) > 1e-4 ? dot(sample_cubic(key_frame, place, false).rgb, LUMA) : 0.0;

    if (own.w > 0.0) {
        float covered = coverage(colour), own_weight = likeness(squared, share), total = 0.0;
        vec4 sum = vec4(0.0);
        float keyed_sum = 0.0;
        for (int i = 0; i < 9; i++) {
            vec2 tap = square_tap(i, 3), other = at(shown, nearest + tap).xy;
            vec2 apart = nearest + tap - position, proposed = floor(vec2(pixel) + size * other + 0.5);
            vec4 vote = premultiplied(at_pixel(key, proposed)), under = at_pixel(key_frame, proposed);
            float weight = likeness(squared_difference(seen, under), share) *
                           max(1.0 - abs(coverage(vote) - covered), 0.0);
            bool is_own = i == 4 || continues(own.xy, other, tap);
            weight = (is_own ? own_weight : weight) / (1.0 + 0.5 * dot(apart, apart));
            sum += is_own ? vec4(0.0) : weight * (vote - colour);
            keyed_sum += is_own ? 0.0 : weight * (dot(under.rgb, LUMA) - keyed);
            total += weight;
        }
        colour += sum / total;
        keyed += keyed_sum / total;
    }
    vec4 change = at(tint, position) + response * clamp(dot(seen.rgb, LUMA) - keyed, -1.0, 1.0);
    colour = max(colour + mix(coverage(colour) * change, vec4(0.0), is_alpha()), min(colour, 0.0));
    light.rgb = is_grey ? vec3(dot(light.rgb, LUMA)) : light.rgb;
    colour *= mix(mix(vec4(1.0), light, relight), vec4(1.0), is_alpha());
    if (own.z > 0.02) {
        vec2 moved = clamp(at_pixel(flow, vec2(pixel)).xy, -1e5, 1e5);
        vec4 before = sample_cubic(last, vec2(pixel) + moved, true);
        // Only the colour fades: what is clear now must be clear.
        colour += own.z * (before * coverage(colour) - colour * coverage(before));
    }
    return straightened(colour);
}
