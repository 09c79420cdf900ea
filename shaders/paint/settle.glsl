// The offsets that are shown (xy): the tracked ones where they are trusted, and else the search's.
// Where that kept about the carried match, the carried fraction stands, so that paint glides instead
// of stepping. z: how much of the last result still shows, after a change of paint; -1 where the
// user's guides forbid it.
// w: the misfit that the node is allowed before it is searched again, which is 0 while the search
// still changes it; or -1 where there was no search.
#include "paint/error.glsl"
#include "paint/tracked.glsl"

uniform sampler2D field, carried, motion, resting, gathered, places;
uniform sampler2D slopes, key_slopes, gain;
uniform int patch_size;
uniform float colour_share; // of all the weights: how far the frames' colours are to be trusted

const float SAME_PLACE = 1.5;
const float SLACK = 0.4; // a match that moved by one node draws its place just inside that node
const float DAMPING = 8.0; // the squared slope, in grey levels a node, that earns half a step
const float LONGEST_STEP = 0.3;
const float ALLOWED_GROWTH = 1.6, ALLOWED_NOISE = 4.0;
const float FIRST_FADE = 0.6, FADE_STEP = 0.25;

// A Gauss-Newton step that lines the key's frame up with this one.
vec2 realign(vec2 node, vec2 place)
{
    float light = dot(at(gain, node).rgb, LUMA);
    vec2 pull = vec2(0.0);
    vec3 tensor = vec3(0.0);
    for (int i = 0; i < 9; i++) {
        vec2 tap = square_tap(i, 3);
        vec3 own = clamp(at(slopes, node + tap).xyz, -1e6, 1e6);
        pull += clamp(own.x - light * at(key_slopes, place + tap).r, -1e6, 1e6) * own.yz;
        tensor += own.yyz * own.yzz;
    }
    pull *= colour_share / 9.0;
    vec3 h = tensor * (colour_share / 9.0);
    h.xz += DAMPING + 1e-3 * (h.x + h.z);
    vec2 solved = mat2(h.z, -h.y, -h.y, h.x) * pull / (h.x * h.z - h.y * h.y);
    return clamp(solved, -LONGEST_STEP, LONGEST_STEP);
}

vec4 shade(ivec2 pixel)
{
    load_nodes(field);
    vec2 node = vec2(pixel);
    vec3 last = at(carried, node).xyz;
    vec2 offset = is_tracked(node) ? at(tracked, node).xy : last.xy;
    // A patch that hangs over the border cannot match its own place, so it follows one that fits.
    vec2 inner = vec2(clamp(pixel, ivec2(patch_size / 2), textureSize(field, 0) - 1 - patch_size / 2));
    float allowed = -1.0;
    bool is_vetoed = false;
    if (!is_tracked(node)) {
        vec4 started = at(places, node);
        is_vetoed = started.w >= VETO_ERROR;
        if (texelFetch(resting, pixel >> 2, 0).r == 0.0) {
            vec4 piece = texelFetch(gathered, pixel >> 2, 0);
            offset = piece.z > 0.0 ? piece.xy : at(field, inner).xy - inner;
            vec2 gap = last.xy - offset;
            if (max(abs(gap.x), abs(gap.y)) < SAME_PLACE)
                offset += mix(gap, SLACK * sign(gap), greaterThan(abs(gap), vec2(0.5)));
            offset += realign(node, node + offset);
            allowed = ALLOWED_GROWTH * (piece.z > 0.0 ? piece.w : started.z) + ALLOWED_NOISE;
            allowed = distance(offset, last.xy) > SAME_PLACE && piece.z == 0.0 ? 0.0 : allowed;
        }
    }
    float fade = distance(offset, last.xy) > SAME_PLACE ? FIRST_FADE : max(last.z - FADE_STEP, 0.0);
    return vec4(offset, is_vetoed ? -1.0 : fade * at(motion, node).w, allowed);
}
