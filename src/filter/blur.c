#include "filter/filter.h"

#include <math.h>

#define RADIUS_IN_SIGMAS 3

/* Below this a neighbour's weight is lost in a float's rounding. */
#define LEAST_SIGMA 0.1f

static void blur_axis(gpu *gpu, const gpu_texture *source, int alpha, double sigma, bool down,
                      gpu_texture *target)
{
    int radius = (int)ceil(RADIUS_IN_SIGMAS * sigma);
    double falloff = -0.5 / (sigma * sigma), total = 0;
    for (int tap = -radius; tap <= radius; tap++)
        total += exp(falloff * tap * tap);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "filter/blur",
                     .defines = alpha_defines(alpha),
                     .inputs = {{"source", source}},
                     .uniforms = {{"axis", {!down, down}},
                                  {"radius", {radius}},
                                  {"peak", {1 / total}},
                                  {"falloff", {falloff}}},
                     .target = target,
                     .fetches = 2 * radius + 1,
                 });
}

void filter_blur(gpu *gpu, const gpu_texture *source, int alpha, float sigma, gpu_texture *target)
{
    if (sigma < LEAST_SIGMA) {
        filter_copy(gpu, source, target);
        return;
    }
    gpu_texture *across =
        gpu_acquire_like(gpu, "blurred across", source, format_before(target, alpha));
    blur_axis(gpu, source, alpha, sigma, false, across);
    blur_axis(gpu, across, alpha, sigma, true, target);
    gpu_release(gpu, &across);
}
