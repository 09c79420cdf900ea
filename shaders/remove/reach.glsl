// How far along its row the nearest marked pixel is, if that is within `radius`.
// A mask marks what is at least half bright in some channel, and not clear.
#include "clip/pictures.glsl"

uniform sampler2D drawn;
uniform int channels, radius;

vec4 shade(ivec2 pixel)
{
    int nearest = radius + 1;
    for (int x = -radius; x <= radius; x++) {
        vec4 mark = unpacked(fetch_clamped(drawn, pixel + ivec2(x, 0)), channels);
        if (max(mark.r, max(mark.g, mark.b)) * mark.a >= 0.5)
            nearest = min(nearest, abs(x));
    }
    return vec4(nearest);
}
