// The signs that something covers a node. x: how unlike the surface it looks, where 1 is clearly.
// y: whether it came from off the edit, or from what was already in front; a glint did not.
// z: whether it slips over the surface. w: whether it is surely that surface, in another light.
// Second output: its difference from the key, its brightness over the key's, and whether a shadow
// could give it that colour.
#include "retouch/window.glsl"

uniform sampler2D seen, slips;
uniform sampler2D key_colour, appearance, light, support, sight;

const float CLEARLY_UNLIKE = 24.0 / 255.0;
const float BLUR_SHARE = 0.35;       // of a step, each way, that the shutter may smear
const float STUCK = 0.5, LOOSE = 1.5; // nodes a frame
const float SPEED_SHARE = 0.04;      // of the surface's own step, that the flow may be off

const float PERSISTENCE = 0.6;
const float NOISE = 2.0 / 255.0;
const float DARKEST = 0.2, BRIGHTEST = 3.0; // of a shadow that comes or goes
const float TINT = 0.12;                    // of a colour, that the sky may add to a shadow

float largest(vec3 values)
{
    return max(values.x, max(values.y, values.z));
}

// From the colours about a node, which a small miss or motion blur could bring there.
float distance_from(sampler2D surface, vec2 node, vec2 smear, vec3 colour)
{
    vec3 low = at(surface, node).rgb, high = low;
    for (int i = 0; i < 4; i++) {
        vec3 beside = at(surface, node + 1.5 * square_tap(i, 2)).rgb;
        vec3 along = at(surface, node + smear * (float(i) - 1.5) / 1.5).rgb;
        low = min(low, min(beside, along));
        high = max(high, max(beside, along));
    }
    return largest(max(max(low - colour, colour - high), 0.0));
}

// Whether the key's texture shows about a node, however bright.
float keeps_texture(vec2 node)
{
    vec2 pairs[9], mean = vec2(NOISE);
    for (int i = 0; i < 9; i++) {
        vec2 tap = node + 2.0 * square_tap(i, 3);
        pairs[i] = vec2(dot(at(seen, tap).rgb, LUMA), dot(at(key_colour, tap).rgb, LUMA));
        mean += pairs[i] / 9.0;
    }
    float left = 0.0, contrast = 0.0;
    for (int i = 0; i < 9; i++) {
        float expected = pairs[i].y * mean.x / mean.y;
        left += abs(pairs[i].x - expected) / 9.0;
        contrast += abs(expected - mean.x + NOISE) / 9.0;
    }
    return 1.0 - smoothstep(0.8, 1.2, left / (0.6 * NOISE + 0.4 * contrast));
}

vec4 compare_light(vec3 colour, vec3 keyed, float lit)
{
    float ratio = (dot(colour, LUMA) + NOISE) / (dot(keyed, LUMA) + NOISE);
    float tint = largest(abs(colour - ratio * keyed)) / (NOISE + TINT * largest(abs(colour)));
    return vec4(lit * largest(abs(colour - keyed)), ratio,
                (1.0 - smoothstep(0.8, 1.3, tint)) * float(ratio > DARKEST && ratio < BRIGHTEST), 0.0);
}

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(seen);
    vec2 node = vec2(pixel);
    vec4 own = at(seen, node), slip = at(slips, node);
    vec2 smear = BLUR_SHARE * slip.zw;
    // Dim light magnifies the noise of `seen`.
    float lit = min(dot(between_cells(light, node).rgb, LUMA), 1.0);
    float unlike = lit * min(distance_from(key_colour, node, smear, own.rgb), distance_from(appearance, node, smear, own.rgb));

    vec2 from = node + slip.xy;
    float came = max(at(sight, from).x, 1.0 - nearness(between_cells(support, from).x));
    for (int i = 0; i < 4; i++)
        came = max(came, at(sight, node + 1.5 * square_tap(i, 2)).x);
    float slipping = smoothstep(STUCK, LOOSE, length(slip.xy) - SPEED_SHARE * length(slip.zw));
    second = compare_light(own.rgb, at(key_colour, node).rgb, lit);
    float relit = second.z * smoothstep(0.4, 0.7, second.x / CLEARLY_UNLIKE);
    if (relit > 0.0)
        relit *= keeps_texture(node);
    // What was in front and still slips stays in front, even over its own colour.
    unlike = max(unlike / CLEARLY_UNLIKE, PERSISTENCE * at(sight, from).x * slipping * (1.0 - max(own.w, 0.0)));
    vec4 signs = vec4(min(unlike, 1.5), is_on_grid(from) ? came : 1.0, slipping, relit);
    return own.w < 0.0 ? vec4(0.0) : signs;
}
