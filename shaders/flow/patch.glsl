// A patch of one frame, kept in registers, and its error after a motion: the zero-mean sum of
// squared differences, with adaptive support weights. Each measurement also gives an inverse
// compositional Lucas-Kanade step. Positions are in pixels from the frame's corner, so texel
// centres are at halves.
#include "common/robust.glsl"

uniform sampler2D from, to; // luma and chroma; `to` is sampled linearly
uniform sampler2D gradients; // of `from`

const int TAPS = 16;
const vec2 TAP[TAPS] = vec2[](vec2(0, 0), vec2(1, -1), vec2(-1, -1), vec2(-1, 1), vec2(1, 1),
                              vec2(0, -2), vec2(2, 0), vec2(0, 2), vec2(-2, 0), vec2(3, -2),
                              vec2(-2, -3), vec2(-3, 2), vec2(2, 3), vec2(4, 1), vec2(-4, -1),
                              vec2(1, -4));
const float SUPPORT_SCALE = 30.0;      // grey levels; a tap unlike the centre may move apart
const float LUMA_SHIFT_WEIGHT = 0.05;  // of a change of mean luma, against the differences about it
const float CHROMA_SHIFT_WEIGHT = 0.2; // the same for chroma
const float SHIFT_LIMIT = 4.0;   // squared grey levels; both cost at most this and the residual
const float DAMPING = 0.05;      // holds flat patches and straight edges still
const float NOISE_DAMPING = 0.2; // of the residual, so that noise moves nothing either
const float LONGEST_STEP = 2.0;  // pixels

vec2 patch_centre, frame_texel;
vec3 tap_colour[TAPS];
vec2 tap_gradient[TAPS];
float tap_weight[TAPS]; // they sum to 1
vec3 patch_colour;      // near the centre
float patch_contrast;   // the variance of the colours
vec2 mean_gradient;
vec3 tensor; // the structure tensor, about the mean gradient: xx, xy, yy

bool is_in_frame(vec2 at)
{
    return max(abs(at.x - 0.5), abs(at.y - 0.5)) < 0.5;
}

void load_patch(vec2 centre, vec2 texel)
{
    patch_centre = centre;
    frame_texel = texel;
    for (int i = 0; i < TAPS; i++) {
        tap_colour[i] = textureLod(from, (centre + TAP[i]) * texel, 0.0).xyz;
        tap_gradient[i] = textureLod(gradients, (centre + TAP[i]) * texel, 0.0).yz;
    }
    patch_colour =
        (2.0 * tap_colour[0] + tap_colour[1] + tap_colour[2] + tap_colour[3] + tap_colour[4]) / 6.0;
    float total = 0.0, squares = 0.0;
    for (int i = 0; i < TAPS; i++) {
        tap_weight[i] = float(is_in_frame((centre + TAP[i]) * texel)) *
                        cauchy(squared(tap_colour[i] - patch_colour), SUPPORT_SCALE);
        total += tap_weight[i];
    }
    vec3 mean = vec3(0.0);
    mean_gradient = vec2(0.0);
    tensor = vec3(0.0);
    for (int i = 0; i < TAPS; i++) {
        tap_weight[i] *= 1.0 / total;
        vec3 colour = tap_colour[i] - patch_colour;
        mean += tap_weight[i] * colour;
        squares += tap_weight[i] * squared(colour);
        mean_gradient += tap_weight[i] * tap_gradient[i];
        tensor += tap_weight[i] * tap_gradient[i].xxy * tap_gradient[i].xyy;
    }
    patch_contrast = max(squares - squared(mean), 0.0);
    tensor -= mean_gradient.xxy * mean_gradient.xyy;
}

struct fit {
    vec2 motion;
    vec2 step;        // of Gauss-Newton, towards less error
    float seen;       // the share of the patch that lands in the frame
    float luma_shift; // the mean change of luma
    float residual;   // the variance of the differences
    float error;      // that, and a little of their mean
};

fit measure(vec2 motion)
{
    vec3 sum = vec3(0.0);
    vec2 rhs = vec2(0.0);
    float squares = 0.0, seen = 1e-6;
    for (int i = 0; i < TAPS; i++) {
        vec2 at = (patch_centre + motion + TAP[i]) * frame_texel;
        vec3 difference = textureLod(to, at, 0.0).xyz - tap_colour[i];
        float weight = is_in_frame(at) ? tap_weight[i] : 0.0;
        vec3 weighted = weight * difference;
        sum += weighted;
        squares += dot(weighted, difference);
        rhs += weighted.x * tap_gradient[i];
        seen += weight;
    }
    vec3 mean = sum / seen;
    float residual = max(squares / seen - squared(mean), 0.0);
    // Without a limit, a patch that a shadow falls on would rather match anything of its old tone.
    float shift = LUMA_SHIFT_WEIGHT * mean.x * mean.x + CHROMA_SHIFT_WEIGHT * squared(mean.yz);
    float most_shift = residual + SHIFT_LIMIT;
    float error = residual + shift * most_shift / (shift + most_shift);

    rhs = rhs / seen - mean.x * mean_gradient;
    vec3 h = tensor + (DAMPING + NOISE_DAMPING * residual) * vec3(1.0, 0.0, 1.0);
    vec2 step = vec2(h.y * rhs.y - h.z * rhs.x, h.y * rhs.x - h.x * rhs.y) /
                max(h.x * h.z - h.y * h.y, DAMPING * DAMPING);
    step *= LONGEST_STEP / max(length(step), LONGEST_STEP);
    return fit(motion, step, seen, mean.x, residual, error);
}
