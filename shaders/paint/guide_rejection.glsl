// Decides where tracked paint may stay. It may not where it disagrees with the user's guides, or is
// no longer at the distance from the subject's outline that it had in the key. So the subject takes
// its rim along. Each channel of the verdict is 1 or 0:
// - x: the paint stays, at the widened offset.
// - y: something other than the subject has uncovered background that the key does not show.
// - z: background paint in the band, which stays unless the subject's rim covers it.
// - w: x or z, or the background is hidden, in the key or by something that passes in front.
#include "paint/ownership.glsl"

uniform sampler2D offsets, widened; // the tracker's, and those extended over the band
uniform sampler2D layers, silhouette, mask_weight, signature, gradients;
uniform sampler2D key_silhouette, key_signature; // sampled linearly
uniform float slack;          // how far the outline may be from where the tracker has it, in bands
uniform bool has_user_guides; // or a mask

const float SLACK_GROWTH = 0.5; // with the distance from the outline
const float LEAST_WEIGHT = 0.02;
const float MOST_SIGNATURE_ERROR = 900.0;     // squared grey levels
const float BLANK_GRADIENT = 0.01;            // grey levels a node
const float OWN_MOTION = 0.25, PASSING = 0.8; // limits on `layers`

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
    float allowed = (slack + SLACK_GROWTH * min(abs(in_frame), abs(in_key))) /
                    max(at(mask_weight, node).x, LEAST_WEIGHT);
    bool is_subject = in_frame <= 1.0 && may_follow(node, wide) &&
                      abs(in_frame - in_key) < allowed &&
                      (in_frame <= 0.0 || is_owned(node + wide.xy));
    // Not the least trace of the subject's paint may stay behind.
    bool is_background = in_frame > 0.0 && may_follow(node, own) && !is_near_rim(source);
    bool is_lost = own.z < 0.5 && is_on_grid(source) && min(in_frame, in_key) > 1.0;
    bool is_uncovered = is_lost && at(layers, node).x < OWN_MOTION;
    bool is_hidden = !is_on_grid(source) || (in_frame > 0.0 && is_near_rim(source)) ||
                     (is_lost && at(layers, node).x > PASSING);
    return vec4(is_subject || (is_background && in_frame > 1.0), is_uncovered,
                is_background && in_frame <= 1.0 && !is_subject,
                is_subject || is_background || is_hidden);
}
