// For each cell, how far the later key's picture lies from the earlier's, in pixels (xy). It is smooth
// in space and in time, so that lines glide.
// z: the share of that way at which the two meet. A key that does not show the cell has next to no say.
// w: by how many octaves the later key paints the cell better.
#include "common/sampling.glsl"
#include "paint/error_code.glsl"

uniform sampler2D key_flow; // from likeness.glsl
uniform sampler2D earlier_error, later_error, motion;
uniform sampler2D last;             // this pass's output for the last frame, sampled linearly
uniform float fraction;             // of the way from the earlier key to the later
uniform float cell_size, node_size; // in pixels

const float NO_GAP_WEIGHT = 0.05, LAST_WEIGHT = 0.6, MEMORY = 0.4;
const float UNTRACKED_WEIGHT = 0.005;
const float TRACKED_OCTAVES = 4.0;
const float ERROR_SPACING = 0.5; // cells

vec4 shade(ivec2 cell)
{
    vec2 centre = (vec2(cell) + 0.5) * cell_size, errors = vec2(0.0), tracked = vec2(0.0);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 25; i++) {
        ivec2 tap = ivec2(i % 5, i / 5) - 2, pixel = ivec2(centre + ERROR_SPACING * cell_size * vec2(tap));
        sum += exp2(-0.7 * float(tap.x * tap.x + tap.y * tap.y)) * fetch_clamped(key_flow, cell + tap).xyz;
        vec2 codes = vec2(fetch_clamped(earlier_error, pixel).r, fetch_clamped(later_error, pixel).r);
        errors += codes / 25.0;
        tracked += vec2(lessThan(codes, vec2(encode_error(UNTRACKED_ERROR)))) / 25.0;
    }
    vec3 moved = sample_at(motion, centre / node_size - 0.5).xyz;
    vec2 before = sample_at(last, vec2(cell) + moved.xy * node_size / cell_size).xy;
    float kept = moved.z * (LAST_WEIGHT + MEMORY * sum.z);
    vec2 weights = vec2(1.0 - fraction, fraction) * (UNTRACKED_WEIGHT + tracked * tracked);
    return vec4((sum.xy + kept * before) / (sum.z + kept + NO_GAP_WEIGHT), weights.y / (weights.x + weights.y),
                ERROR_OCTAVES * (errors.x - errors.y) + TRACKED_OCTAVES * (tracked.y - tracked.x));
}
