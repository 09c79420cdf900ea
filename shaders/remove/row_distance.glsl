// The first half of a separable distance transform: how far along its row the nearest marked pixel
// is (x), and the nearest of the core (y). Beyond the taps that is FAR.
#include "common/sampling.glsl"
#include "remove/reach.glsl"

uniform sampler2D marks; // from find_thick.glsl

const float FAR = 1e4;

vec4 shade(ivec2 pixel)
{
    vec2 nearest = vec2(FAR);
    for (int tap = -last_tap(); tap <= last_tap(); tap++) {
        int x = offset_of(tap);
        vec2 marked = fetch_clamped(marks, pixel + ivec2(x, 0)).xy;
        nearest = min(nearest, max(vec2(abs(x)), FAR * (1.0 - marked)));
    }
    return vec4(nearest, 0.0, 0.0);
}
