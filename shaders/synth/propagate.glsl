// Gives each node the cheapest of its own match, two that its neighbours propose and, if it has
// jumps, the random search's. One walk over the patch measures them all, so the target is fetched
// once and no lane waits for another.
// field: xy is the match, z its error, and w the node's energy before this pass, negated if the
// node moved in it.

#include "common/random.glsl"
#include "synth/error.glsl"
#include "synth/resting.glsl"
#include "synth/usage.glsl"

uniform sampler2D field;
uniform usampler2D jumps; // x | y << 16
uniform bool has_jumps;
uniform uint seed;
uniform int stride;
// A node with an error above x is offered the matches of neighbours that stood still only in the
// share y of the searches. It fills its empty places with matches next to its own.
uniform vec2 nudging;
// Where use is above x, a move must win by a random margin, up to the share y of the excess.
uniform vec2 crowding;
// What one node adds to the use of its match, and the pixels over which it fades.
uniform vec2 own_use;

// A node casts one of the votes at each tap of its patch, so the output will follow a move by that
// share. Crediting this many times that frees nodes that only agree with their own last vote.
const float PULL = 1.7;

// Many nodes see the same unused patch at once. A jump must win by a random margin up to this
// share of the uniformity.
const float JUMP_MARGIN = 0.13;

float own_price, own_fade, pull;

// Takes the four neighbours from `direction` on, and keeps the last two proposals that differ
// from the own match and from each other. A place that stays empty holds the own match.
ivec4 gather_proposals(ivec2 node, ivec2 own, ivec2 direction, bool only_moved)
{
    ivec4 kept = own.xyxy;
    for (int side = 0; side < 4; side++) {
        vec4 theirs = FETCH(field, node_at(node + direction), node_texel);
        ivec2 match = allowed_or(ivec2(theirs.xy) - node_step * offset_taken(node, direction), own);
        if (match != own && match != kept.xy && match != kept.zw && !(only_moved && theirs.w > 0.0))
            kept = ivec4(match, kept.xy);
        direction = ivec2(-direction.y, direction.x);
    }
    return kept;
}

#ifdef COHERENCE
uniform float coherence; // the price of a match that continues none of its neighbours'

// For each of four matches, the share of the neighbours whose matches it does not continue.
vec4 incoherence(ivec2 node, ivec4 xs, ivec4 ys)
{
    vec4 sum = vec4(0.0);
    ivec2 way = ivec2(1, 0);
    for (int i = 0; i < 8; i++) {
        ivec2 proposed = match_of(field, node_at(node + way)) - node_step * offset_taken(node, way);
        vec4 apart = vec4(max(abs(xs - proposed.x), abs(ys - proposed.y)));
        sum += min(apart, 1.0);
        way = i == 3 ? ivec2(2, 2) : ivec2(-way.y, way.x);
    }
    return sum / 8.0;
}
#endif

float rival_error(TargetTap wanted, SourceTap own, vec2 place)
{
    SourceTap rival = source_tap(place);
    return tap_error(wanted, rival) - pull * wanted.pull * style_distance(own, rival);
}

// best: a match, its error and its cost. The price of the own match includes the node's own use,
// so a rival's must include the use that the node would bring along.
void consider(inout vec4 best, ivec2 own, ivec2 match, float error, float margin)
{
    vec2 overlap = max(1.0 - vec2(abs(match - own)) * own_fade, 0.0);
    float cost = error + usage_cost(match) + own_price * (1.0 - overlap.x * overlap.y) + margin;
    if (match != own && cost < best.w)
        best = vec4(match, max(error, 0.0), cost);
}

vec4 shade(ivec2 node)
{
    load_metric();
    load_usage();
    float reach = float(radius), taps = squared(2.0 * reach + 1.0);
    own_price = price * own_use.x;
    own_fade = 1.0 / own_use.y;
    pull = PULL / taps;
    vec4 stored = FETCH(field, node, node_texel);
    uint state = random_start(seed, node);
    vec2 luck = random_pair(state);
    int side = int(4.0 * luck.y);
    ivec2 direction = ivec2(side & 1, 1 - (side & 1)) * (side < 2 ? stride : -stride);
    ivec2 own = ivec2(stored.xy);
    int jump_bits = int(FETCH(jumps, node, node_texel).x);
    ivec2 jump = has_jumps ? ivec2(jump_bits & 0xffff, jump_bits >> 16) : own;
    if (is_resting(node))
        return stored;
    bool nudges = stored.z > nudging.x;
    vec2 more_luck = random_pair(state);
    ivec4 proposals = gather_proposals(node, own, direction, nudges && more_luck.y >= nudging.y);
    if (nudges) {
        int place = int(8.0 * more_luck.x);
        ivec2 nudge = place_of_nine(place + (place >> 2));
        proposals.xy = proposals.xy == own ? allowed_or(own - nudge, own) : proposals.xy;
        proposals.zw = proposals.zw == own ? allowed_or(own + nudge, own) : proposals.zw;
        jump = has_jumps ? jump : allowed_or(own + ivec2(-nudge.y, nudge.x), own);
    }
    // A node that has never been measured still owes its energy.
    if (proposals == own.xyxy && jump == own && stored.w != 0.0)
        return stored;

    vec2 here = target_place(node), at_own = source_place(own), at_jump = source_place(jump);
    vec2 at_first = source_place(proposals.xy), at_second = source_place(proposals.zw);
    vec4 errors = vec4(0.0);
    for (vec2 tap = vec2(-reach); tap.y <= reach; tap = next_tap(tap, reach, 1.0)) {
        vec2 offset = tap * source_pitch;
        TargetTap wanted = target_tap(here + tap * node_texel);
        SourceTap own_tap = source_tap(at_own + offset);
        errors.x += tap_error(wanted, own_tap);
        errors.y += rival_error(wanted, own_tap, at_first + offset);
        errors.z += rival_error(wanted, own_tap, at_second + offset);
        if (jump != own)
            errors.w += rival_error(wanted, own_tap, at_jump + offset);
    }
    errors *= PATCH_AREA / taps;

#ifdef COHERENCE
    errors += coherence *
        incoherence(node, ivec4(own.x, proposals.xz, jump.x), ivec4(own.y, proposals.yw, jump.y));
#endif

    float paid = usage_cost(own);
    float margin = crowding.y * max(paid - crowding.x * price, 0.0) * luck.x;
    vec4 best = vec4(own, errors.x, errors.x + paid);
    consider(best, own, proposals.xy, errors.y, margin);
    consider(best, own, proposals.zw, errors.z, margin);
    consider(best, own, jump, errors.w, margin + price * JUMP_MARGIN * luck.x);
    float energy = errors.x + 0.5 * paid;
    return vec4(best.xyz, ivec2(best.xy) == own ? energy : -energy);
}
