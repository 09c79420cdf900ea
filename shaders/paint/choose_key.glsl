// Decides which key paints a pixel: the earlier, while fraction * its error < (1 - fraction) * the
// later key's error. The choice is advected along the flow and has hysteresis: a pixel that has
// begun to change to the later key goes back only if that paints it far worse.
// All channels: 0 for the earlier key, 1 for the later, and between them during a fade.
#include "common/random.glsl"
#include "common/sampling.glsl"

uniform sampler2D gaps;             // from gap.glsl, sampled linearly
uniform sampler2D last;             // this pass's output for the last frame, sampled linearly
uniform sampler2D motion;           // the tracker's: the flow (xy) and its validity (z)
uniform float cell_size, node_size; // in pixels
uniform float fraction;
uniform float fade;         // how far a pixel goes over in one frame
uniform float least;        // the choice that all must have reached by now
uniform float noise_period; // in pixels

// Where both keys match equally well, everything would change in the same frame. Value noise
// shifts the balance by up to so many octaves.
const float STAGGER_OCTAVES = 2.5;
const float RETURN_OCTAVES = 3.0;
const float STARTED = 0.3; // just under the smallest first step, so that blur starts no fade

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

vec4 shade(ivec2 pixel)
{
    float balance = sample_at(gaps, (vec2(pixel) + 0.5) / cell_size - 0.5).w +
                    log2(fraction / (1.0 - fraction)) +
                    STAGGER_OCTAVES * smooth_noise(vec2(pixel) / noise_period);
    float wanted = step(0.0, balance), goes_back = step(balance, -RETURN_OCTAVES);
    vec3 moved = sample_at(motion, (vec2(pixel) + 0.5) / node_size - 0.5).xyz;
    float carried = sample_at(last, vec2(pixel) + node_size * moved.xy).r;
    float choice = carried + fade * mix(max(wanted, step(STARTED, carried)), -1.0, goes_back);
    // What has just come into view has no past to keep to.
    choice = mix(wanted, clamp(choice, 0.0, 1.0), moved.z);
    return vec4(max(choice, least));
}
