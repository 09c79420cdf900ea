// Measures how the lighting changed since the last frame. Output: the sum of the colours of
// a cell's visible background (rgb), and its weight (a). Second output: the same for those points
// in the last picture. A cell that changed much counts little, since lighting is not the cause.
#include "remove/sources.glsl"

uniform sampler2D frame, mask, motion, last_picture, last_sources;

// A sampler's own filter rounds 8-bit colours, and any bias of that would add up from step to step.
vec3 bilinear(sampler2D image, vec2 position)
{
    ivec2 corner = ivec2(floor(position));
    vec2 t = position - floor(position);
    vec4 upper = mix(fetch_clamped(image, corner), fetch_clamped(image, corner + RIGHT), t.x);
    vec4 lower = mix(fetch_clamped(image, corner + DOWN), fetch_clamped(image, corner + 1), t.x);
    return mix(upper, lower, t.y).rgb;
}

vec4 shade(ivec2 cell, out vec4 second)
{
    vec4 now = vec4(0.0), before = vec4(0.0);
    float error = 0.0;
    for (int tap = 0; tap < CELL_TAPS; tap++) {
        ivec2 pixel = min(stratified_tap(cell, tap), textureSize(frame, 0) - 1);
        vec4 moved = texelFetch(motion, pixel, 0);
        vec2 position = vec2(pixel) + moved.zw;
        float seen = float(!is_hole(mask, pixel) && moved.xy == vec2(0.0) &&
                           is_inside(position, textureSize(frame, 0)) &&
                           source_at(last_sources, ivec2(round(position))).cost == VISIBLE.cost);
        vec3 own = texelFetch(frame, pixel, 0).rgb, last = bilinear(last_picture, position);
        now += seen * vec4(abs(own), 1.0);
        before += seen * vec4(abs(last), 1.0);
        error += seen * squared(own - last) / 3.0;
    }
    float weight = cauchy(error / max(now.w, 1.0), COLOUR_SCALE);
    second = weight * weight * before;
    return weight * weight * now;
}
