// Decides which key paints a pixel: the earlier while
//     fraction * its error < (1 - fraction) * the later key's error.
// A pixel that has started to go over to the later key never comes back.
#include "common/random.glsl"
#include "flow/sampling.glsl"
#include "paint/error.glsl"

uniform sampler2D earlier_error, later_error, previous;
uniform sampler2D motion; // see track/motion.glsl
uniform float node_size;  // in pixels
uniform float fraction;
uniform float fade;   // how far a pixel goes over in one frame
uniform float least;  // the choice that all must have reached by now
uniform float region; // in pixels

// Where both keys match equally well, everything would go over in the same frame. This tilts the
// balance of each region by up to so many octaves.
const float STAGGER_OCTAVES = 2.5;
const int ERROR_SPACING = 3;
const float STARTED = 0.3; // just under the smallest first step, so that blur spreads no choice

float lattice(ivec2 point)
{
    return float(random_start(0u, point) >> 16) / 32767.5 - 1.0;
}

float smooth_noise(vec2 position)
{
    ivec2 cell = ivec2(position);
    vec2 t = smoothstep(0.0, 1.0, position - vec2(cell));
    return mix(mix(lattice(cell), lattice(cell + RIGHT), t.x),
               mix(lattice(cell + DOWN), lattice(cell + DOWN + RIGHT), t.x), t.y);
}

// log2 of the earlier key's error over the later's, averaged so that strokes go over whole.
float error_balance(ivec2 pixel)
{
    float sum = 0.0;
    for (int i = 0; i < 9; i++) {
        ivec2 tap = pixel + ERROR_SPACING * (ivec2(i % 3, i / 3) - 1);
        sum += fetch_clamped(earlier_error, tap).r - fetch_clamped(later_error, tap).r;
    }
    return sum * ERROR_OCTAVES / 9.0;
}

vec4 shade(ivec2 pixel)
{
    float balance = error_balance(pixel) + log2(fraction / (1.0 - fraction)) +
                    STAGGER_OCTAVES * smooth_noise(vec2(pixel) / region);
    float wanted = step(0.0, balance);
    vec3 moved = sample_at(motion, (vec2(pixel) + 0.5) / node_size - 0.5).xyz;
    float carried = sample_at(previous, vec2(pixel) + node_size * moved.xy).r;
    float choice = carried + fade * max(wanted, step(STARTED, carried));
    // What has just come into view has no past to keep to.
    choice = mix(wanted, min(choice, 1.0), moved.z);
    return vec4(max(choice, least));
}
