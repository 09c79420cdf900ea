// The cues that something hides a node of the surface.
//   x: how unlike the surface it looks, where 1 is clearly unlike.
//   y: 1 if it moved in from outside the edit, or from what was in front already. A glint has not.
//   z: 1 if it slips over the surface.
//   w: 1 if it is surely the surface itself, in another light.
// Second output: its difference from the key (x), its brightness over the key's (y), and 1 if a
// shadow could give it that colour (z).
#include "retouch/rectified.glsl"
#include "retouch/window.glsl"

uniform sampler2D rectified, slips; // the two outputs of rectify.glsl
uniform sampler2D key_colour, appearance, light, support;
uniform sampler2D visibility; // of the last frame

const float CLEARLY_UNLIKE = 24.0 / 255.0;
const float MOST_UNLIKE = 1.5;        // so that one node cannot outvote its neighbours
const float NEARBY = 1.5;             // nodes between the taps that allow for a tracking error
const float BLUR_SHARE = 0.35;        // of a step, each way, that the shutter may smear
const float STUCK = 0.5, LOOSE = 1.5; // nodes a frame
const float SPEED_SHARE = 0.04;       // of the surface's own step, that the flow may be off
const float PERSISTENCE = 0.6;        // of the last frame's occlusion

const float NOISE = 2.0 / 255.0;
const float DARKEST = 0.2, BRIGHTEST = 3.0; // of a shadow that comes or goes
const float TINT = 0.12;                    // of a colour, that the sky may add to a shadow
const vec2 TINT_RAMP = vec2(0.8, 1.3);      // in units of that allowance
const vec2 RELIT_RAMP = vec2(0.4, 0.7);     // of CLEARLY_UNLIKE: less needs no explaining
// A texture is kept if its residual is below these shares of the noise and of its contrast.
const float NOISE_SHARE = 0.6, CONTRAST_SHARE = 0.4;
const vec2 RESIDUAL_RAMP = vec2(0.8, 1.2);

float largest(vec3 values)
{
    return max(values.x, max(values.y, values.z));
}

float ramp(vec2 ends, float value)
{
    return smoothstep(ends.x, ends.y, value);
}

// How far a colour lies outside the range of those near a node. A small tracking error or motion
// blur could bring any of them there.
float distance_from(sampler2D surface, vec2 node, vec2 smear, vec3 colour)
{
    vec3 low = at(surface, node).rgb, high = low;
    for (int i = 0; i < 4; i++) {
        vec3 beside = at(surface, node + NEARBY * square_tap(i, 2)).rgb;
        vec3 along = at(surface, node + smear * (float(i) - 1.5) / 1.5).rgb;
        low = min(low, min(beside, along));
        high = max(high, max(beside, along));
    }
    return largest(max(max(low - colour, colour - high), 0.0));
}

// 1 if the key's texture shows around a node, at whatever brightness.
float keeps_texture(vec2 node)
{
    vec2 pairs[9], mean = vec2(NOISE);
    for (int i = 0; i < 9; i++) {
        vec2 tap = node + 2.0 * square_tap(i, 3);
        pairs[i] = vec2(dot(at(rectified, tap).rgb, LUMA), dot(at(key_colour, tap).rgb, LUMA));
        mean += pairs[i] / 9.0;
    }
    float residual = 0.0, contrast = 0.0;
    for (int i = 0; i < 9; i++) {
        float expected = pairs[i].y * mean.x / mean.y;
        residual += abs(pairs[i].x - expected) / 9.0;
        contrast += abs(expected - mean.x + NOISE) / 9.0;
    }
    return 1.0 - ramp(RESIDUAL_RAMP, residual / (NOISE_SHARE * NOISE + CONTRAST_SHARE * contrast));
}

vec4 compare_light(vec3 colour, vec3 keyed, float lit)
{
    float ratio = (dot(colour, LUMA) + NOISE) / (dot(keyed, LUMA) + NOISE);
    float tint = largest(abs(colour - ratio * keyed)) / (NOISE + TINT * largest(abs(colour)));
    float like_shadow = (1.0 - ramp(TINT_RAMP, tint)) * float(ratio > DARKEST && ratio < BRIGHTEST);
    return vec4(lit * largest(abs(colour - keyed)), ratio, like_shadow, 0.0);
}

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(rectified);
    vec2 node = vec2(pixel);
    vec4 own = at(rectified, node), slip = at(slips, node);
    vec2 smear = BLUR_SHARE * slip.zw;
    // Dividing by a dim light magnified the noise, so differences are scaled back.
    float lit = min(dot(between_cells(light, node).rgb, LUMA), 1.0);
    float unlike = lit * min(distance_from(key_colour, node, smear, own.rgb),
                             distance_from(appearance, node, smear, own.rgb));

    vec2 from = node + slip.xy;
    float was_hidden = at(visibility, from).x;
    float moved_in = max(was_hidden, 1.0 - nearness(between_cells(support, from).x));
    for (int i = 0; i < 4; i++)
        moved_in = max(moved_in, at(visibility, node + NEARBY * square_tap(i, 2)).x);
    float slipping = smoothstep(STUCK, LOOSE, length(slip.xy) - SPEED_SHARE * length(slip.zw));
    second = compare_light(own.rgb, at(key_colour, node).rgb, lit);
    float relit = second.z * ramp(RELIT_RAMP, second.x / CLEARLY_UNLIKE);
    if (relit > 0.0)
        relit *= keeps_texture(node);
    // What was in front and still slips stays in front, even over its own colour.
    unlike = max(unlike / CLEARLY_UNLIKE,
                 PERSISTENCE * was_hidden * slipping * (1.0 - trust_of(own)));
    vec4 cues = vec4(min(unlike, MOST_UNLIKE), is_on_grid(from) ? moved_in : 1.0, slipping, relit);
    return is_outside_window(own) ? vec4(0.0) : cues;
}
