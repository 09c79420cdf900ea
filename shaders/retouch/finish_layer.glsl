// Gives the layer the footage's grain, and cuts it by the holdout matte. Its alpha is straight.
#include "common/colour.glsl"
#include "common/random.glsl"

uniform sampler2D layer, holdout;
uniform sampler2D grain; // one texel, from pool_grain.glsl
uniform bool has_holdout;
uniform int frame;

// Two numbers from about a normal distribution: each is a sum of three even ones.
vec2 normal_pair(inout uint state)
{
    vec2 sum = random_pair(state);
    sum += random_pair(state);
    return 2.0 * (sum + random_pair(state)) - 3.0;
}

vec4 shade(ivec2 pixel)
{
    vec4 edit = texelFetch(layer, pixel, 0);
    vec2 deviation = texelFetch(grain, ivec2(0), 0).xy;
    uint state = random_start(scramble(uint(frame)), pixel);
    vec2 first = normal_pair(state);
    vec4 noise = vec4(first, normal_pair(state));
    vec3 tint = noise.rgb - dot(noise.rgb, LUMA);
    edit.rgb += deviation.x * noise.a + deviation.y * tint;
    edit.a *= has_holdout ? 1.0 - texelFetch(holdout, pixel, 0).x : 1.0;
    return edit.a > 0.0 ? edit : vec4(0.0);
}
