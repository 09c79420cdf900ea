// Moves the matte's edge onto the footage's, by matting with two colours: a pixel is covered as far
// as its colour lies from the nearby background's mean towards the subject's.
// Output: the new probability (x). Second output: the separability of the two colours (x), from 0
// to 1, which is their contrast against their variance.
#include "subject/common.glsl"

uniform sampler2D probability, colour;

const int RADIUS = 2; // pixels
const float NOISE = 4.0 / GREY_LEVELS;
const float FAINT_EDGE = 0.3, CLEAR_EDGE = 0.9; // separabilities

vec4 shade(ivec2 pixel, out vec4 second)
{
    const int SIDE = 2 * RADIUS + 1;
    vec2 texel = 1.0 / vec2(textureSize(probability, 0)), centre = (vec2(pixel) + 0.5) * texel;
    vec4 inside = vec4(0.0), outside = inside;
    vec2 squares = vec2(0.0);
    for (int i = 0; i < SIDE * SIDE; i++) {
        vec2 at = centre + texel * square_tap(i, SIDE);
        float share = textureLod(probability, at, 0.0).x;
        vec3 seen = textureLod(colour, at, 0.0).rgb;
        vec2 weights = max(vec2(share - 0.5, 0.5 - share), 0.0);
        weights *= 4.0 * weights;
        inside += weights.x * vec4(seen, 1.0);
        outside += weights.y * vec4(seen, 1.0);
        squares += weights * dot(seen, seen);
    }
    vec2 totals = vec2(inside.w, outside.w) + 1e-6;
    vec3 front = inside.rgb / totals.x, back = outside.rgb / totals.y;
    float variance = max(dot(squares, 1.0 / totals) - dot(front, front) - dot(back, back), 0.0);
    float contrast = dot(front - back, front - back);
    float separability = contrast / (contrast + variance + NOISE * NOISE);
    separability *= smoothstep(0.0, 1.0, min(totals.x, totals.y));
    float along = dot(texelFetch(colour, pixel, 0).rgb - back, front - back) / max(contrast, 1e-6);
    float own = texelFetch(probability, pixel, 0).x;
    second = vec4(separability);
    return vec4(mix(own, clamp(along, 0.0, 1.0), smoothstep(FAINT_EDGE, CLEAR_EDGE, separability)));
}
