// Says where tracked paint may stand. It may not where it goes against the user's guides, or lies
// otherwise to the subject's outline than it did in the key: so the subject takes its rim along.
// x: 1 if it may, at the widened offset. y: 1 where something that is no subject has moved off the
// background, and the key does not show that. z: 1 for the background's paint in the band, which stands
// unless the subject's rim covers it. w: 1 if either stands, or if that background is hidden: in the key,
// or by something that passes in front.
#include "paint/owned.glsl"

uniform sampler2D offsets, widened; // see widen.glsl
uniform sampler2D layers, silhouette, mask_weight, steer, slopes;
uniform sampler2D key_silhouette, key_steer; // sampled linearly
uniform float slack; // how far the outline may be from where the tracker has it, in bands
uniform bool is_steered;

const float SLACK_GROWTH = 0.5; // with the distance from the outline
const float LEAST_WEIGHT = 0.02;
const float STEERING_LIMIT = 900.0;
const float BLANK_SLOPE = 0.01;
const float OWN_MOTION = 0.25, PASSING = 0.8; // as layers.glsl tells them

bool may_follow(vec2 node, vec3 offset)
{
    vec4 steered = at(steer, node) - at(key_steer, node + offset.xy);
    // Where the footage is blank, only the search can follow the guides.
    bool is_blank = is_steered && length(at(slopes, node).yz) < BLANK_SLOPE;
    return offset.z >= 0.5 && dot(steered, steered) < STEERING_LIMIT && !is_blank;
}

vec4 shade(ivec2 pixel)
{
    load_nodes(offsets);
    vec2 node = vec2(pixel);
    vec3 own = at(offsets, node).xyz, front = at(widened, node).xyz;
    vec2 place = node + own.xy;
    float here = at(silhouette, node).x, there = at(key_silhouette, node + front.xy).x;
    float allowed = (slack + SLACK_GROWTH * min(abs(here), abs(there))) / max(at(mask_weight, node).x, LEAST_WEIGHT);
    bool is_subject = here <= 1.0 && may_follow(node, front) && abs(here - there) < allowed &&
                      (here <= 0.0 || is_owned(node + front.xy));
    // Not the least trace of the subject's paint may stay behind.
    bool is_background = here > 0.0 && may_follow(node, own) && !is_near_rim(place);
    bool is_lost = own.z < 0.5 && is_on_grid(place) && min(here, there) > 1.0;
    bool is_uncovered = is_lost && at(layers, node).x < OWN_MOTION;
    bool is_hidden = !is_on_grid(place) || (here > 0.0 && is_near_rim(place)) || (is_lost && at(layers, node).x > PASSING);
    return vec4(is_subject || (is_background && here > 1.0), is_uncovered, is_background && here <= 1.0 && !is_subject,
                is_subject || is_background || is_hidden);
}
