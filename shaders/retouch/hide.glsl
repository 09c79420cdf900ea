// Weighs the signs of cover among like-coloured neighbours. x: 1 where the node is hidden. y: the
// trust. z: the error. w: the share of light that a shadow takes.
// Second output: the surface's appearance, which learns only slow changes.
#include "track/nodes.glsl"

uniform sampler2D signs, ratios, seen, appearance;

const int SIDE = 5;
const float STRIDE = 2.0;              // nodes
const float LIKE_COLOUR = 20.0 / 255.0;
// How unlike the surface a cover must look: much less so if it also slips over it.
const float STILL_LIMIT = 0.7, SLIPPING_LIMIT = 0.2;
const float STILL_CAME = 0.75, SLIPPING_CAME = 0.25; // the share that must have come from outside
const float MOST_CHANGE = 5.0 / 255.0; // of the appearance, in a frame
const float FULL_ERROR = 64.0 / 255.0;

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(seen);
    vec2 node = vec2(pixel);
    vec4 own = at(seen, node), mean = vec4(0.0), ratio = at(ratios, node);
    float relit = 0.0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        vec2 tap = node + STRIDE * square_tap(i, SIDE);
        vec3 apart = (at(seen, tap).rgb - own.rgb) / LIKE_COLOUR;
        float near = 1.0 / (1.0 + dot(apart, apart) / 3.0);
        vec4 found = at(signs, tap);
        mean += near * near * vec4(found.xyz, 1.0);
        relit += found.w;
    }
    mean /= mean.w;
    float limit = mix(STILL_LIMIT, SLIPPING_LIMIT, mean.z);
    // What lies still and has the colour of the surface beside it is that surface, newly bared.
    float least_came = mix(STILL_CAME, SLIPPING_CAME, mean.z);
    // A shadow's edge has no texture of its own, so its inside speaks for it.
    float shaded = ratio.z * smoothstep(1.0, 3.0, relit);
    float hidden = smoothstep(0.8 * limit, 1.2 * limit, mean.x) *
                   smoothstep(least_came - 0.1, least_came + 0.1, mean.y) * (1.0 - shaded);

    vec3 last = at(appearance, node).rgb;
    float learns = own.w < 0.0 ? 0.0 : (1.0 - hidden) * (1.0 - mean.z) * (1.0 - shaded);
    second = vec4(last + learns * clamp(0.5 * (own.rgb - last), -MOST_CHANGE, MOST_CHANGE), 1.0);
    return vec4(hidden, max(own.w, 0.0) * (1.0 - hidden), ratio.x / FULL_ERROR,
                shaded * max(1.0 - ratio.y, 0.0));
}
