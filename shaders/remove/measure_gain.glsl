// Sums a cell's colours outside the hole, and (second output) those of the same points in the last
// picture. Points that changed much count little, since that is no change of light.
#include "remove/common.glsl"

uniform sampler2D frame, mask, drifts, picture, places; // the last two of the last frame

const float HALF_BELIEF = 12.0 * LEVEL;

// A sampler's own filter rounds 8-bit colours, and any bias of that would add up from step to step.
vec3 picture_at(vec2 position)
{
    ivec2 corner = ivec2(floor(position));
    vec2 t = position - floor(position);
    return mix(mix(fetch_clamped(picture, corner), fetch_clamped(picture, corner + RIGHT), t.x),
               mix(fetch_clamped(picture, corner + DOWN), fetch_clamped(picture, corner + 1), t.x), t.y).rgb;
}

vec4 shade(ivec2 cell, out vec4 second)
{
    vec4 now = vec4(0.0), before = vec4(0.0);
    float error = 0.0;
    for (int tap = 0; tap < CELL_TAPS; tap++) {
        ivec2 pixel = min(cell_tap(cell, tap), textureSize(frame, 0) - 1);
        vec2 position = vec2(pixel) + texelFetch(drifts, pixel, 0).zw;
        float seen = float(!is_hole(mask, pixel) && is_inside(position, textureSize(frame, 0)) &&
                           fetch_clamped(places, ivec2(round(position))).w == 0.0);
        vec3 own = texelFetch(frame, pixel, 0).rgb, last = picture_at(position);
        now += seen * vec4(abs(own), 1.0);
        before += seen * vec4(abs(last), 1.0);
        error += seen * squared(own - last) / 3.0;
    }
    float belief = cauchy(error / max(now.w, 1.0), HALF_BELIEF);
    second = belief * belief * before;
    return belief * belief * now;
}
