// One round of PatchMatch over a grid of patches, ended by Gauss-Newton steps.
// Output: the motion (xy), the mean change of luma (z), and the variance that stays unexplained
// (w).
// Second output: the confidence (x), from 0 to 1: how well the patch's texture fixes that motion.
#include "common/fetch.glsl"
#include "common/random.glsl"
#include "common/sampling.glsl"
#include "flow/patch.glsl"

uniform sampler2D guesses, reverse; // the last round's patches, or the coarser level's flow
uniform sampler2D camera;           // its affine motion, fitted at the coarser level
uniform int direction;              // its row
uniform sampler2D to_nearest;       // `to` again, unfiltered, which is quicker
uniform int stride;                 // pixels between patches
uniform bool is_first_round;
uniform int samples; // at random, for a patch that nothing else fits
uniform uint seed;
uniform float noise_share; // of a frame's noise, the variance that is left at this level
uniform float length_cost; // a pixel, so that the nearer repeat of a pattern wins

const int DESCENTS = 2; // Gauss-Newton steps
const int PROBES = 6;   // points nearby that are tested for moving with the camera
const int DRAWS = 8;    // random motions, of which a sample is the best

// In pixels of this level.
const float FIRST_JUMP = 6.0; // to the neighbours; a coarser flow is blurred across boundaries
const float PROBE_REACH = 24.0;
const float BORROW_REACH = 12.0;
const float FAR_SAMPLE_REACH = 16.0;
const float NEAR_SAMPLE_REACH = 6.0;
const float SAME_MOTION = 0.4;
const float CONVERGED_STEP = 0.03;
const float MOTION_SCALE = 1.5;
const float CAMERA_SCALE = 0.6;
const float PROBE_MOTION_SCALE = 0.4;

// A cost is the logarithm of the error, so that these weights mean the same at any level of noise.
const float NEIGHBOUR_COST = 0.1; // for each; twice this where the match explains nothing
const float ONE_WAY_COST = 0.15;
const float CAMERA_COST = 1.5;

const float NOISE = 4.0; // squared grey levels, at full size
const float GRAIN = 0.5; // the same, of the cleanest footage
const float MOST_NOISE = 24.0; // and of noisy footage
const float GOOD_FIT = 0.15; // the residual, as a share of the contrast
const float POOR_FIT = 0.6;
const float PROBE_COLOUR_SCALE = 10.0; // grey levels
const float LEAST_AFFINITY = 0.2;
const float LEAST_SEEN = 0.4; // of a patch, which must land in the frame
const float RESIDUAL_SHARE = 0.25; // texture must beat this much of the residual for confidence
const float FAINT_TEXTURE = 0.3, CLEAR_TEXTURE = 0.7; // its share of the sum of the two

// Candidates are tried in numbered slots: the patch's own, four neighbours', and so on. After the
// samples come the runner-up and the descents. A patch that fits well skips from MORE_REVERSED
// to the descents.
const int OWN = 0, CAMERA = 5, REVERSED = 6, BORROWED = 7, MORE_REVERSED = 8, FIRST_SAMPLE = 10;

vec2 guess_texel = vec2(0.0), neighbours[4], camera_motion = vec2(0.0);
float guess_scale = 1.0, camera_affinity = 0.0;
float noise = 0.0, grain = 0.0; // at this level

vec2 guess_at(sampler2D field, vec2 offset)
{
    return guess_scale * textureLod(field, (patch_centre + offset) * guess_texel, 0.0).xy;
}

vec2 random_offset(inout uint state)
{
    return 2.0 * random_pair(state) - 1.0;
}

// From 0 for the same motion, through a half at `scale`, towards 1.
float disagreement(vec2 difference, float scale)
{
    return 1.0 - cauchy(squared(difference), scale);
}

// What looks like something nearby that moves with the camera probably does so too.
void find_camera_affinity(mat2x4 fitted, inout uint state)
{
    mat2x3 model = 2.0 * mat2x3(fitted);
    camera_motion = vec3(patch_centre * frame_texel - 0.5, 1.0) * model;
    for (int i = 0; i < PROBES; i++) {
        vec2 offset = PROBE_REACH * random_offset(state);
        vec2 at = (patch_centre + offset) * frame_texel;
        vec2 own_motion = guess_at(guesses, offset) - vec3(at - 0.5, 1.0) * model;
        vec3 contrast = textureLod(from, at, 0.0).xyz - patch_colour;
        camera_affinity = max(camera_affinity, cauchy(squared(own_motion), PROBE_MOTION_SCALE) *
                                                   cauchy(squared(contrast), PROBE_COLOUR_SCALE));
    }
    camera_affinity *= 1.0 - fitted[0].w;
}

// Interpolation averages some of the other frame's noise away, so a motion of half a pixel would
// seem to fit a flat patch best. This puts it back. A larger error is not noise, and raising that
// too would draw motions towards whole pixels.
float noise_lost(fit tried)
{
    vec2 f = fract(tried.motion), kept = 1.0 - 2.0 * f * (1.0 - f);
    return min(tried.error, MOST_NOISE * noise_share) * (2.0 / (1.0 + kept.x * kept.y) - 1.0);
}

float cost_of(fit tried)
{
    float apart = 0.0;
    for (int i = 0; i < 4; i++)
        apart += disagreement(tried.motion - neighbours[i], MOTION_SCALE);
    float doubt = (tried.error + grain) / (tried.error + grain + POOR_FIT * patch_contrast);
    return log(tried.error + noise_lost(tried) + noise) - tried.seen +
           length_cost * length(tried.motion) + NEIGHBOUR_COST * (1.0 + doubt) * apart +
           ONE_WAY_COST *
               disagreement(tried.motion + guess_at(reverse, tried.motion), MOTION_SCALE) +
           CAMERA_COST * camera_affinity * doubt * doubt *
               disagreement(tried.motion - camera_motion, CAMERA_SCALE);
}

// Of a few random motions, the one that lands on the likest colour.
vec2 likely_sample(vec2 around, float reach, inout uint state)
{
    vec2 likeliest = around;
    float least = 1e30;
    for (int i = 0; i < DRAWS; i++) {
        vec2 motion = around + reach * random_offset(state);
        vec3 landed = textureLod(to_nearest, (patch_centre + motion) * frame_texel, 0.0).xyz;
        float difference = squared(landed - patch_colour);
        likeliest = difference < least ? motion : likeliest;
        least = min(least, difference);
    }
    return likeliest;
}

vec2 candidate(int slot, vec2 best, inout uint state)
{
    if (slot >= FIRST_SAMPLE)
        return likely_sample(best, (slot & 1) == 0 ? FAR_SAMPLE_REACH : NEAR_SAMPLE_REACH, state);
    vec2 offset = random_offset(state);
    if (slot == REVERSED || slot == MORE_REVERSED)
        return -guess_at(reverse, slot == REVERSED ? best : best + BORROW_REACH * offset);
    if (slot >= BORROWED)
        return guess_at(guesses, BORROW_REACH * offset);
    // No index that varies, which would take the array out of registers.
    return slot == CAMERA ? camera_motion
           : slot <= 2    ? (slot == 1 ? neighbours[0] : neighbours[1])
                          : (slot == 3 ? neighbours[2] : neighbours[3]);
}

bool fits_well(float residual)
{
    return residual < GOOD_FIT * patch_contrast + noise;
}

// One loop holds the only copy of measure(), and each patch skips ahead to a slot worth taking.
fit improve(vec2 motion, int runner_up_slot, uint state)
{
    fit best = fit(motion, vec2(0.0), 0.0, 0.0, 0.0, 0.0);
    vec2 runner_up = motion; // after a step, since a near miss loses without one
    float least_cost = 0.0, runner_up_error = 1e30;
    int slot = OWN, last_slot = runner_up_slot + DESCENTS;
    while (slot <= last_slot) {
        fit tried = measure(motion);
        float cost = cost_of(tried);
        if (slot == OWN || (cost < least_cost && tried.seen > LEAST_SEEN)) {
            best = tried;
            least_cost = cost;
        } else if (slot > runner_up_slot) {
            break;
        } else if (tried.error < runner_up_error && tried.seen > LEAST_SEEN &&
                   distance(motion, best.motion) > MOTION_SCALE) {
            runner_up = motion + tried.step;
            runner_up_error = tried.error;
        }
        while (++slot <= last_slot) {
            if (slot >= MORE_REVERSED && fits_well(best.residual))
                slot = max(slot, runner_up_slot + 1);
            motion = slot > runner_up_slot    ? best.motion + best.step
                     : slot == runner_up_slot ? runner_up
                                              : candidate(slot, best.motion, state);
            bool is_fine =
                slot > runner_up_slot || (slot == CAMERA && camera_affinity > LEAST_AFFINITY);
            if (distance(motion, best.motion) > (is_fine ? CONVERGED_STEP : SAME_MOTION))
                break;
        }
    }
    return best;
}

// Noble's corner measure, determinant over trace, against what the match leaves unexplained.
float confidence(float residual)
{
    float weakest = (tensor.x * tensor.z - tensor.y * tensor.y) / (tensor.x + tensor.z + 1e-6);
    return smoothstep(FAINT_TEXTURE, CLEAR_TEXTURE,
                      weakest / (weakest + RESIDUAL_SHARE * (residual + grain)));
}

vec4 shade(ivec2 cell, out vec4 second)
{
    ivec2 size = textureSize(from, 0);
    noise = NOISE * noise_share;
    grain = GRAIN * noise_share;
    guess_scale = is_first_round ? 2.0 : 1.0;
    guess_texel = TEXEL_SIZE(guesses) / (is_first_round ? 2.0 : float(stride));
    load_patch(vec2(min(cell * stride + stride / 2, size - 1)) + 0.5, 1.0 / vec2(size));

    vec4 own = textureLod(guesses, patch_centre * guess_texel, 0.0);
    vec2 motion = guess_scale * own.xy;
    vec2 way = vec2(is_first_round ? FIRST_JUMP : float(stride), 0.0);
    float deviation = 0.0;
    for (int i = 0; i < 4; i++, way = vec2(-way.y, way.x)) {
        neighbours[i] = guess_at(guesses, way);
        deviation = max(deviation, distance(neighbours[i], motion));
    }
    bool is_done = !is_first_round && deviation < SAME_MOTION && fits_well(own.w);
    mat2x4 fitted = mat2x4(fetch_clamped(camera, ivec2(0, direction)),
                           fetch_clamped(camera, ivec2(1, direction)));
    uint state = random_start(seed, cell);
    int runner_up_slot = FIRST_SAMPLE + samples;

    // What has left the frame would only find a false match inside it.
    second = vec4(0.0);
    if (!is_inside(patch_centre - 0.5 + motion, size))
        return vec4(motion, 0.0, 0.0);
    if (!is_done) {
        find_camera_affinity(fitted, state);
        fit best = improve(motion, runner_up_slot, state);
        own = vec4(best.motion, best.luma_shift, best.residual);
    }
    second = vec4(confidence(own.w));
    return own;
}
