// Gives each node the cheapest of its own match, those that its neighbours propose, and the random
// search's jump. All are measured in one walk over the patch, which fetches the target once.

#include "common/random.glsl"
#include "synth/error.glsl"
#include "synth/usage.glsl"

uniform sampler2D field, jumps;
uniform uint seed;
uniform int stride;
uniform float jump_margin, move_margin, stay_scale;

const int COUNT = 1 + NEIGHBOURS + JUMPS;

ivec2 proposal(ivec2 node, ivec2 direction)
{
    ivec2 neighbour = node_at(node + direction);
    return nearest_allowed(match_of(field, neighbour) + STEP * (node - neighbour));
}

vec4 shade(ivec2 node)
{
    vec4 stored = texelFetch(field, node, 0);
    uint state = random_start(seed, node);
    vec2 luck = random_pair(state);
    ivec2 matches[COUNT];
    for (int i = 0; i < COUNT; i++)
        matches[i] = ivec2(stored.xy);

    // Of the four neighbours, taken from a random side on, the last few distinct ones are kept.
    ivec2 direction = (luck.y < 0.5 ? ivec2(1, 0) : ivec2(0, 1)) * ((state & 1u) == 0u ? stride : -stride);
    for (int side = 0; side < SIDES; side++) {
        ivec2 match = proposal(node, direction);
        direction = side == 3 ? (direction + ivec2(-direction.y, direction.x)) / stride : ivec2(-direction.y, direction.x);
        bool is_new = true;
        for (int i = 0; i <= NEIGHBOURS; i++)
            is_new = is_new && match != matches[i];
        for (int i = NEIGHBOURS; i > 1; i--)
            matches[i] = is_new ? matches[i - 1] : matches[i];
        matches[1] = is_new ? match : matches[1];
    }
#if JUMPS
    matches[COUNT - 1] = match_of(jumps, node);
#elif defined(SPARE)
    if (matches[NEIGHBOURS] == matches[0]) matches[NEIGHBOURS] = match_of(jumps, node);
#else
    if (matches[1] == matches[0])
        return stored;
#endif

    float errors[COUNT];
    for (int i = 0; i < COUNT; i++)
        errors[i] = 0.0;
    for (int index = 0; index < TAP_COUNT; index++) {
        int cell = index * TAP_STRIDE;
        int row = (cell * (65536 / (2 * RADIUS + 1) + 1)) >> 16;
        ivec2 offset = ivec2(cell - row * (2 * RADIUS + 1), row) - RADIUS;
        Tap tap = target_tap(node + offset);
        errors[0] += tap_error(tap, matches[0] + STEP * offset);
        errors[1] += tap_error(tap, matches[1] + STEP * offset);
#if NEIGHBOURS + JUMPS > 1
        errors[2] += tap_error(tap, matches[2] + STEP * offset);
#endif
#if NEIGHBOURS + JUMPS > 2
        errors[3] += tap_error(tap, matches[3] + STEP * offset);
#endif
#if NEIGHBOURS + JUMPS > 3
        errors[4] += tap_error(tap, matches[4] + STEP * offset);
#endif
    }

    const float TO_PATCH = PATCH_AREA / float(TAP_COUNT);
    vec4 best = vec4(stored.xy, errors[0] * TO_PATCH, 0.0);
    float best_cost = best.z * stay_scale + usage_cost(matches[0]);
    for (int i = 1; i < COUNT; i++) {
        float error = errors[i] * TO_PATCH;
        float margin = uniformity * luck.x * (i > NEIGHBOURS ? jump_margin : move_margin);
        float cost = error * (i > NEIGHBOURS ? stay_scale : 1.0) + usage_cost(matches[i]) + margin;
        if (cost < best_cost && matches[i] != matches[0]) {
            best = vec4(matches[i], error, 0.0);
            best_cost = cost;
        }
    }
    return best;
}
