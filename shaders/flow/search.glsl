// Finds one patch's motion: the best of five guesses, improved by inverse compositional descent.
// Patches are compared without their means, so that a change of exposure moves nothing.
#include "flow/patches.glsl"
#include "flow/sampling.glsl"

uniform sampler2D from; // grey and its derivatives
uniform sampler2D to;
uniform sampler2D coarse; // the flow at half this size
uniform int descents;

const int TAPS = PATCH_SIDE * PATCH_SIDE / 2; // a chequerboard
const float FEWEST_TAPS_INSIDE = 8.0;
const float DAMPING = 0.05; // holds flat patches and straight edges still
const float SAME_MOTION = 0.25;
const float SETTLED_STEP = 0.03;
const float UNSEEN = 1e9;

struct fit {
    float cost; // the variance of the difference
    vec2 step;  // towards less of it
};

fit measure(ivec2 corner, vec2 motion)
{
    ivec2 size = textureSize(from, 0);
    float count = 0.0;
    vec3 sums = vec3(0.0), with_difference = vec3(0.0), tensor = vec3(0.0);
    for (int tap = 0; tap < TAPS; tap++) {
        int row = tap / (PATCH_SIDE / 2);
        ivec2 pixel = min(corner + ivec2((2 * tap + (row & 1)) & (PATCH_SIDE - 1), row), size - 1);
        vec2 position = vec2(pixel) + motion;
        float inside = float(is_inside(position, size));
        vec3 own = texelFetch(from, pixel, 0).xyz;
        vec3 term = inside * vec3(sample_at(to, position).r - own.x, own.yz);
        count += inside;
        sums += term;
        with_difference += term.x * term;
        tensor += term.yyz * term.yzz;
    }
    if (count < FEWEST_TAPS_INSIDE)
        return fit(UNSEEN, vec2(0.0));
    vec3 mean = sums / count;
    vec3 moments = with_difference / count - mean.x * mean;
    vec3 h = tensor / count - mean.yyz * mean.yzz + vec3(DAMPING, 0.0, DAMPING);
    vec2 solved = vec2(h.z * moments.y - h.y * moments.z, h.x * moments.z - h.y * moments.y);
    return fit(moments.x, -solved / max(h.x * h.z - h.y * h.y, DAMPING * DAMPING));
}

vec2 guess_at(vec2 position)
{
    return 2.0 * fetch_clamped(coarse, ivec2(floor(0.5 * position))).xy;
}

vec4 shade(ivec2 cell)
{
    ivec2 last_corner = max(textureSize(from, 0) - PATCH_SIDE, 0);
    ivec2 corner = clamp(cell * PATCH_STRIDE - PATCH_MARGIN, ivec2(0), last_corner);
    vec2 centre = (vec2(cell) + 0.5) * float(PATCH_STRIDE);

    vec2 motion = guess_at(centre);
    fit best = measure(corner, motion);
    // What has left the frame would only find a false match inside it.
    if (best.cost == UNSEEN)
        return vec4(motion, 0.0, 0.0);

    vec2 way = vec2(PATCH_SIDE, 0.0);
    for (int side = 0; side < 4; side++, way = vec2(-way.y, way.x)) {
        vec2 other = guess_at(centre + way);
        if (distance(other, motion) < SAME_MOTION)
            continue;
        fit tried = measure(corner, other);
        if (tried.cost < best.cost) {
            best = tried;
            motion = other;
        }
    }
    for (int descent = 0; descent < descents && length(best.step) > SETTLED_STEP; descent++) {
        vec2 moved = motion + best.step * min(1.0, float(PATCH_MARGIN) / length(best.step));
        fit tried = measure(corner, moved);
        if (tried.cost >= best.cost)
            break;
        best = tried;
        motion = moved;
    }
    return vec4(motion, 0.0, 0.0);
}
