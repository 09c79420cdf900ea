// How far along its row the nearest marked pixel is, if that is within `radius`.
// drawn: how far each pixel is covered. Half is marked.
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
