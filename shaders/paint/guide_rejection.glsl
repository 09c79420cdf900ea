// Says where tracked paint may stand. It may not where it goes against the user's guides, or lies
// otherwise to the subject's outline than it did in the key: so the subject takes its rim along.
// x: 1 if it may, at the widened offset. y: 1 where something that is no subject has moved off the
// background, and the key does not show that. z: 1 for the background's paint in the band, which stands
// unless the subject's rim covers it. w: 1 if either stands, or if that background is hidden: in the key,
// or by something that passes in front.
#include "paint/ownership.glsl"

uniform sampler2D offsets, widened; // see widen.glsl
uniform sampler2D layers, silhouette, mask_weight, signature, gradients;
uniform sampler2D key_silhouette, key_signature; // sampled linearly
uniform float slack; // how far the outline may be from where the tracker has it, in bands
uniform bool has_user_guides;

const float SLACK_GROWTH = 0.5; // with the distance from the outline
const float LEAST_WEIGHT = 0.02;
const float MOST_SIGNATURE_ERROR = 900.0;
const float BLANK_GRADIENT = 0.01;
const float OWN_MOTION = 0.25, PASSING = 0.8; // as layers.glsl tells them

bool may_follow(vec2 node, vec3 offset)
{
    vec4 difference = at(signature, node) - at(key_signature, node + offset.xy);
    // Where the footage is blank, only the search can follow the guides.
    bool is_blank = has_user_guides && length(at(gradients, node).yz) < BLANK_GRADIENT;
    return offset.z >= 0.5 && dot(difference, difference) < MOST_SIGNATURE_ERROR && !is_blank;
}

vec4 shade(ivec2 pixel)
{
    load_nodes(offsets);
    vec2 node = vec2(pixel);
    vec3 own = at(offsets, node).xyz, wide = at(widened, node).xyz;
    vec2 source = node + own.xy;
    float in_frame = at(silhouette, node).x, in_key = at(key_silhouette, node + wide.xy).x;
    float allowed = (slack + SLACK_GROWTH * min(abs(in_frame), abs(in_key))) / max(at(mask_weight, node).x, LEAST_WEIGHT);
    bool is_subject = in_frame <= 1.0 && may_follow(node, wide) && abs(in_frame - in_key) < allowed &&
                      (in_frame <= 0.0 || is_owned(node + wide.xy));
    // Not the least trace of the subject's paint may stay behind.
    bool is_background = in_frame > 0.0 && may_follow(node, own) && !is_near_rim(source);
    bool is_lost = own.z < 0.5 && is_on_grid(source) && min(in_frame, in_key) > 1.0;
    bool is_uncovered = is_lost && at(layers, node).x < OWN_MOTION;
    bool is_hidden = !is_on_grid(source) || (in_frame > 0.0 && is_near_rim(source)) || (is_lost && at(layers, node).x > PASSING);
    return vec4(is_subject || (is_background && in_frame > 1.0), is_uncovered, is_background && in_frame <= 1.0 && !is_subject,
                is_subject || is_background || is_hidden);
}
