// Chooses between each node's advected offset and the background's, by how well they match the
// footage, and says how far the choice can be trusted.
// xy: the offset. z: the trust, from 0 to 1. w: the mismatch.
#include "track/affine.glsl"
#include "track/mismatch.glsl"
#include "track/strain.glsl"

uniform sampler2D advected, background, motion, model;
uniform sampler2D windows; // local means of compare.glsl
uniform sampler2D subject, stillness;
uniform bool is_flow_given; // so it is right in flat areas too

// Trust is a half at these mismatches. It is harder to earn than to keep, or it would flicker.
const float TO_KEEP = 1.7, TO_EARN = 1.1;
const float USUAL_MISMATCH = 0.7, MOST_LENIENCE = 2.0; // grainy footage moves the limits up
const float TIE = 1.08;        // the background wins with up to this times the other's mismatch
const float BEST_WINDOW = 1.4; // the mismatch is at most this times the best window's
const vec2 TRUST_RAMP = vec2(0.7, 1.3);  // of the limit, where trust falls from 1 to 0
const vec2 STRAIN_RAMP = vec2(0.8, 1.2); // the same for the strain
const vec2 HAD_TRUST = vec2(0.3, 0.7); // the last trust, where the limit goes from one to the other
// Mismatches that the background is spared. A tap between nodes averages the key's grain away,
// which would beat the exact offset of a still camera.
const float MARGIN = 0.02, STILL_MARGIN = 0.3, SUBJECT_MARGIN = -0.5;
const float SAME_SOURCE = 1.5; // nodes
const float MOST_SCALE = 2.8, MOST_ASPECT = 2.2;

float trust_of(float mismatch, float limit)
{
    return 1.0 - smoothstep(TRUST_RAMP.x * limit, TRUST_RAMP.y * limit, mismatch);
}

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
    vec2 mismatch = min(mean, BEST_WINDOW * best);
    mismatch /= clamp(affine_mismatch(model) / USUAL_MISMATCH, 1.0, MOST_LENIENCE);

    float limit = mix(TO_EARN, TO_KEEP, smoothstep(HAD_TRUST.x, HAD_TRUST.y, own.z));
    float own_strain = strain(log_scales(advected, node, own.xy), MOST_SCALE, MOST_ASPECT);
    float own_trust = trust_of(mismatch.x, limit) *
                      (1.0 - smoothstep(STRAIN_RAMP.x, STRAIN_RAMP.y, own_strain)) *
                      float(is_on_grid(node + own.xy));
    float is_new = 1.0 - at(motion, node).z;
    limit = distance(own.xy, behind) < SAME_SOURCE ? limit : TO_EARN;
    float background_trust = trust_of(mismatch.y, limit) * float(is_on_grid(node + behind));
    // A tie goes to the background, or flat areas would keep the motion of whatever passed over.
    // Not so on the subject, whose flat parts move with it.
    bool is_subject = at(subject, node).x >= 0.5;
    float margin = (is_flow_given || is_subject) && is_new < 0.5
                       ? SUBJECT_MARGIN
                       : mix(MARGIN, STILL_MARGIN, is_still);
    bool takes_background = own_trust >= 0.5
                                ? background_trust >= 0.5 && mismatch.y <= TIE * mismatch.x + margin
                                : background_trust >= 0.5 || is_new > 0.5;
    // Windows beside a subject overlap it, and a small offset there is only its drag on the flow.
    if (is_still > 0.5 && !is_subject && own_trust >= 0.5 && length(own.xy) < SAME_SOURCE)
        return vec4(behind, max(background_trust, own_trust), mismatch.y);
    return takes_background ? vec4(behind, background_trust, mismatch.y)
                            : vec4(own.xy, own_trust, mismatch.x);
}
