// Averages the motion in and around each cell, apart for the subject and the background.
// Output: the subject's mean motion (xy), the weight of that (z), and its share of the cell (w).
// Second output: the background's mean motion (xy) and weight (z), which is 0 near the subject.
#include "subject/common.glsl"

uniform sampler2D motion;      // the flow, its consistency (z), and that with the colours' too (w)
uniform sampler2D probability; // the last frame's

const int TAPS = CELL / 2 + 2; // a side, on every second pixel

vec4 shade(ivec2 cell, out vec4 second)
{
    vec3 subject = vec3(0.0), background = vec3(0.0);
    float share = 0.0, most = 0.0;
    for (int i = 0; i < TAPS * TAPS; i++) {
        ivec2 pixel = cell * CELL + 2 * ivec2(i % TAPS, i / TAPS) - 1;
        vec4 moved = fetch_clamped(motion, pixel);
        float carried = sample_at(probability, vec2(pixel) + moved.xy).x;
        subject += carried * moved.w * vec3(moved.xy, 1.0);
        background += moved.z * vec3(moved.xy, 1.0);
        share += carried * moved.z;
        most = max(most, max(carried, fetch_clamped(probability, pixel).x));
    }
    float taps = float(TAPS * TAPS);
    second = vec4(background.xy / max(background.z, 1e-6),
                  most < 0.5 ? background.z / taps : 0.0, 0.0);
    return vec4(subject.xy / max(subject.z, 1e-6), subject.z / taps, share / taps);
}
