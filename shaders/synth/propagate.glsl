// Gives each node the cheapest of its own match, two that its neighbours propose and, with JUMPS,
// the random search's. One walk over the patch measures them all, so the target is fetched once and
// no lane waits for another.
// field: xy is the match, z its error, and w the node's energy before this pass.

#include "common/random.glsl"
#include "synth/error.glsl"
#include "synth/resting.glsl"
#include "synth/usage.glsl"

uniform sampler2D field;
uniform usampler2D jumps; // x | y << 16
uniform uint seed;
uniform int stride;
uniform float own_use; // what one node adds to the use of its own match

// A node casts 1 / TAP_COUNT of each vote in its patch, so the output will follow a move by that
// much. Crediting a little more than that frees nodes that only agree with their own last vote.
const float PULL = 1.7 / float(TAP_COUNT);

// Many nodes see the same unused patch at once. A jump must win by a random margin up to this
// share of the uniformity, and by this share of the use that it would bring along.
const float JUMP_MARGIN = 0.13, OWN_USE_MARGIN = 0.6;

// Takes the four neighbours from `direction` on, and keeps the last two proposals that differ
// from the own match and from each other. A place that stays empty holds the own match.
ivec4 gather_proposals(ivec2 node, ivec2 own, ivec2 direction)
{
    ivec4 kept = own.xyxy;
    for (int side = 0; side < 4; side++) {
        ivec2 theirs = match_of(field, node_at(node + direction));
        ivec2 match = allowed_or(theirs - STEP * offset_taken(node, direction), own);
        if (match != own && match != kept.xy && match != kept.zw)
            kept = ivec4(match, kept.xy);
        direction = ivec2(-direction.y, direction.x);
    }
    return kept;
}

float rival_error(TargetTap wanted, SourceTap own, ivec2 position)
{
    SourceTap rival = source_tap(position);
    return tap_error(wanted, rival) - PULL * wanted.pull * style_distance(own, rival);
}

float jump_margin(ivec2 own, ivec2 jump, vec2 margins)
{
    vec2 overlap = max(1.0 - vec2(abs(jump - own)) / float(PATCH_SIZE), 0.0);
    return margins.x + margins.y * (1.0 - overlap.x * overlap.y);
}

float price_of(ivec2 match)
{
    return STEP == 1 ? fine_usage_cost(match) : usage_cost(match);
}

// best: a match, its error and its cost.
void consider(inout vec4 best, ivec2 match, float error, float margin)
{
    float cost = error + price_of(match) + margin;
    if (cost < best.w)
        best = vec4(match, max(error, 0.0), cost);
}

vec4 shade(ivec2 node)
{
    load_metric();
    load_usage();
    vec4 stored = FETCH(field, node, node_texel);
    uint state = random_start(seed, node);
    vec2 luck = random_pair(state);
    int side = int(4.0 * luck.y);
    ivec2 direction = ivec2(side & 1, 1 - (side & 1)) * (side < 2 ? stride : -stride);
    vec2 margins = price * vec2(JUMP_MARGIN * luck.x, OWN_USE_MARGIN * own_use);
    if (is_resting(node))
        return stored;
    ivec2 own = ivec2(stored.xy);
    ivec4 proposals = gather_proposals(node, own, direction);
#ifdef JUMPS
    int jump_bits = int(FETCH(jumps, node, node_texel).x);
    ivec2 jump = ivec2(jump_bits & 0xffff, jump_bits >> 16);
#else
    if (proposals.xy == own)
        return stored;
#endif

    vec4 errors = vec4(0.0);
    for (int y = -RADIUS; y <= RADIUS; y++) {
        for (int x = -RADIUS; x <= RADIUS; x++) {
            ivec2 offset = STEP * ivec2(x, y);
            TargetTap wanted = target_tap(node + ivec2(x, y));
            SourceTap own_tap = source_tap(own + offset);
            errors.x += tap_error(wanted, own_tap);
            errors.y += rival_error(wanted, own_tap, proposals.xy + offset);
            errors.z += rival_error(wanted, own_tap, proposals.zw + offset);
#ifdef JUMPS
            errors.w += rival_error(wanted, own_tap, jump + offset);
#endif
        }
    }
    errors *= TO_PATCH;

    float own_price = price_of(own);
    vec4 best = vec4(own, errors.x, errors.x + own_price);
    consider(best, proposals.xy, errors.y, 0.0);
    consider(best, proposals.zw, errors.z, 0.0);
#ifdef JUMPS
    consider(best, jump, errors.w, jump_margin(own, jump, margins));
#endif
    return vec4(best.xyz, errors.x + 0.5 * own_price);
}
