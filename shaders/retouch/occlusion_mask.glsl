// Smooths the occlusion cues with a bilateral filter, and turns them into the visibility.
//   x: 1 where the node is hidden. y: the trust. z: the error. w: the share of light that a shadow
//   takes.
// Second output: the surface's appearance, which learns only slow changes.
#include "retouch/rectified.glsl"
#include "track/nodes.glsl"

uniform sampler2D cues, ratios; // the two outputs of occlusion_cues.glsl
uniform sampler2D rectified, appearance;

const int SIDE = 5;
const float STRIDE = 2.0; // nodes
const float LIKE_COLOUR = 20.0 / 255.0;
// How unlike the surface an occluder must look: much less so if it also slips over it.
const float STILL_LIMIT = 0.7, SLIPPING_LIMIT = 0.2;
const vec2 LIMIT_RAMP = vec2(0.8, 1.2);
// The share of it that must have moved in. What lies still, and has the colour of the surface
// beside it, is that surface, newly uncovered.
const float STILL_MOVED_IN = 0.75, SLIPPING_MOVED_IN = 0.25, MOVED_IN_MARGIN = 0.1;
const vec2 RELIT_TAPS = vec2(1.0, 3.0); // that it takes to believe in a shadow
const float LEARNING_RATE = 0.5;
const float MOST_CHANGE = 5.0 / 255.0; // of the appearance, in a frame
const float FULL_ERROR = 64.0 / 255.0;

vec4 shade(ivec2 pixel, out vec4 second)
{
    load_nodes(rectified);
    vec2 node = vec2(pixel);
    vec4 own = at(rectified, node), mean = vec4(0.0), ratio = at(ratios, node);
    float relit = 0.0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        vec2 tap = node + STRIDE * square_tap(i, SIDE);
        vec3 apart = (at(rectified, tap).rgb - own.rgb) / LIKE_COLOUR;
        float near = 1.0 / (1.0 + dot(apart, apart) / 3.0);
        vec4 found = at(cues, tap);
        mean += near * near * vec4(found.xyz, 1.0);
        relit += found.w;
    }
    mean /= mean.w;
    float unlike = mean.x, moved_in = mean.y, slipping = mean.z;
    float limit = mix(STILL_LIMIT, SLIPPING_LIMIT, slipping);
    float needed = mix(STILL_MOVED_IN, SLIPPING_MOVED_IN, slipping);
    // A shadow's edge has lost the surface's texture, so it is judged by the nodes inside it.
    float shaded = ratio.z * smoothstep(RELIT_TAPS.x, RELIT_TAPS.y, relit);
    float hidden = smoothstep(LIMIT_RAMP.x * limit, LIMIT_RAMP.y * limit, unlike) *
                   smoothstep(needed - MOVED_IN_MARGIN, needed + MOVED_IN_MARGIN, moved_in) *
                   (1.0 - shaded);

    vec3 last = at(appearance, node).rgb;
    vec3 change = clamp(LEARNING_RATE * (own.rgb - last), -MOST_CHANGE, MOST_CHANGE);
    float learns = (1.0 - hidden) * (1.0 - slipping) * (1.0 - shaded);
    second = vec4(last + (is_outside_window(own) ? 0.0 : learns) * change, 1.0);
    return vec4(hidden, trust_of(own) * (1.0 - hidden), ratio.x / FULL_ERROR,
                shaded * max(1.0 - ratio.y, 0.0));
}
