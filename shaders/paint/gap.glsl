// The gap is the flow from the earlier key's picture to the later's. This smooths it in space and
// time, so that lines move steadily from one to the other, and compares the keys' errors.
// xy: the gap, in pixels. z: the share of it at which the pictures meet; a key that does not track
// the cell has almost no weight in that. w: by how many octaves the later key paints it better.
#include "common/sampling.glsl"
#include "paint/error_code.glsl"

uniform sampler2D key_flow; // from key_flow.glsl
uniform sampler2D earlier_error, later_error, motion;
uniform sampler2D last;             // this pass's output for the last frame, sampled linearly
uniform float fraction;             // of the way from the earlier key to the later
uniform float cell_size, node_size; // in pixels

// Weights of a gap of 0 and of the last frame's, which also gets MEMORY times the flow's weight.
const float NO_GAP_WEIGHT = 0.05, LAST_WEIGHT = 0.6, MEMORY = 0.4;
const float UNTRACKED_WEIGHT = 0.005; // against 1 for a key that tracks the cell
const float TRACKED_OCTAVES = 4.0;    // in favour of such a key
const float WINDOW_FALL = 0.7;        // octaves of weight for each squared cell
const float ERROR_SPACING = 0.5;      // cells

vec4 shade(ivec2 cell)
{
    vec2 centre = (vec2(cell) + 0.5) * cell_size, errors = vec2(0.0), tracked = vec2(0.0);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 25; i++) {
        ivec2 tap = ivec2(i % 5, i / 5) - 2,
              pixel = ivec2(centre + ERROR_SPACING * cell_size * vec2(tap));
        sum += exp2(-WINDOW_FALL * float(tap.x * tap.x + tap.y * tap.y)) *
               fetch_clamped(key_flow, cell + tap).xyz;
        vec2 codes =
            vec2(fetch_clamped(earlier_error, pixel).r, fetch_clamped(later_error, pixel).r);
        errors += codes / 25.0;
        tracked += vec2(!is_untracked(codes.x), !is_untracked(codes.y)) / 25.0;
    }
    vec3 moved = sample_at(motion, centre / node_size - 0.5).xyz;
    vec2 before = sample_at(last, vec2(cell) + moved.xy * node_size / cell_size).xy;
    float kept = moved.z * (LAST_WEIGHT + MEMORY * sum.z);
    vec2 weights = vec2(1.0 - fraction, fraction) * (UNTRACKED_WEIGHT + tracked * tracked);
    return vec4((sum.xy + kept * before) / (sum.z + kept + NO_GAP_WEIGHT),
                weights.y / (weights.x + weights.y),
                ERROR_OCTAVES * (errors.x - errors.y) + TRACKED_OCTAVES * (tracked.y - tracked.x));
}
