// Gives each node the carried offset or the background's (xy), how far it is trusted (z) and its
// mismatch (w).
#include "track/mismatch.glsl"
#include "track/strain.glsl"

uniform sampler2D advected, background, motion, model;
uniform sampler2D windows; // the means of compare.glsl
uniform sampler2D subject, stillness;
uniform bool is_flow_given; // so it is right in flat areas too

// Trust is a half at these mismatches. It is harder to gain than to keep, or it would flicker.
const float TO_KEEP = 1.7, TO_EARN = 1.1;
const float USUAL_MISMATCH = 0.7, MOST_LENIENCE = 2.0; // grainy footage moves the limits up
const float TIE = 1.08;
// A place between nodes averages the key's grain away, so it beats the exact one by up to this much.
const float MARGIN = 0.02, STILL_MARGIN = 0.3;
const float SAME_SOURCE = 1.5; // nodes
const float MOST_SCALE = 2.8, MOST_ASPECT = 2.2;

vec4 shade(ivec2 pixel)
{
    load_nodes(advected);
    vec2 node = vec2(pixel);
    vec4 own = at(advected, node);
    float is_still = at(stillness, node).x;
    vec2 behind = at(background, node).xy * (1.0 - is_still);
    // The best of the windows that hold the node, so that trust reaches right up to an outline.
    vec2 best = vec2(1e9), mean = vec2(0.0);
    for (int i = 0; i < 9; i += 2) {
        vec3 sums = at(windows, node + 2.0 * square_tap(i, 3)).xyz;
        vec2 mismatch = vec2(mismatch_of(sums.x, sums.z), mismatch_of(sums.y, sums.z));
        best = min(best, mismatch);
        mean += 0.2 * mismatch;
    }
    vec2 mismatch = min(mean, 1.4 * best);
    mismatch /= clamp(texelFetch(model, ivec2(1, 0), 0).w / USUAL_MISMATCH, 1.0, MOST_LENIENCE);

    float limit = mix(TO_EARN, TO_KEEP, smoothstep(0.3, 0.7, own.z));
    float own_trust = (1.0 - smoothstep(0.7 * limit, 1.3 * limit, mismatch.x)) *
                      (1.0 - smoothstep(0.8, 1.2, strain(log_scales(advected, node, own.xy), MOST_SCALE, MOST_ASPECT))) * float(is_on_grid(node + own.xy));
    float is_new = 1.0 - at(motion, node).z;
    limit = distance(own.xy, behind) < SAME_SOURCE ? limit : TO_EARN;
    float background_trust = (1.0 - smoothstep(0.7 * limit, 1.3 * limit, mismatch.y)) * float(is_on_grid(node + behind));
    // A tie goes to the background, or flat areas would keep the motion of whatever passed over.
    // Not so on the subject, whose flat parts move with it.
    bool is_subject = at(subject, node).x >= 0.5;
    float margin = (is_flow_given || is_subject) && is_new < 0.5 ? -0.5 : mix(MARGIN, STILL_MARGIN, is_still);
    bool takes_background = own_trust >= 0.5 ? background_trust >= 0.5 && mismatch.y <= TIE * mismatch.x + margin
                                     : background_trust >= 0.5 || is_new > 0.5;
    // Beside a subject the windows are spoilt by it, and a small carried offset is only its drag.
    if (is_still > 0.5 && !is_subject && own_trust >= 0.5 && length(own.xy) < SAME_SOURCE)
        return vec4(behind, max(background_trust, own_trust), mismatch.y);
    return takes_background ? vec4(behind, background_trust, mismatch.y) : vec4(own.xy, own_trust, mismatch.x);
}
