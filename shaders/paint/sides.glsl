// The two results at a pixel, with alpha multiplied in, and the choice between them.
#include "flow/sampling.glsl"
#include "paint/alpha.glsl"

uniform sampler2D earlier, later, choice;
uniform float fraction; // of the way from the earlier key to the later

struct sides {
    vec4 earlier, change; // from the earlier to the later
    float choice;
};

sides sides_at(ivec2 pixel)
{
    vec4 first = premultiplied(fetch_clamped(earlier, pixel));
    return sides(first, premultiplied(fetch_clamped(later, pixel)) - first,
                 fetch_clamped(choice, pixel).r);
}

vec4 mosaic(sides at)
{
    return at.earlier + at.choice * at.change;
}

vec4 cross_fade(sides at)
{
    return at.earlier + fraction * at.change;
}
