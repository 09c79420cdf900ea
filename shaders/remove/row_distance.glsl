// The first half of a separable distance transform: how far along its row the nearest marked pixel
// is, or `radius` + 1 if that is farther. A pixel is marked if `drawn` covers half of it.
#include "common/sampling.glsl"

uniform sampler2D drawn;
uniform int radius;

vec4 shade(ivec2 pixel)
{
    int nearest = radius + 1;
    for (int x = -radius; x <= radius; x++) {
        if (fetch_clamped(drawn, pixel + ivec2(x, 0)).r >= 0.5)
            nearest = min(nearest, abs(x));
    }
    return vec4(nearest);
}
