#include "filter/push_pull.h"

#include "base/maths.h"

void filter_halve(gpu *gpu, const gpu_texture *source, filter_kernel kernel, gpu_texture *target)
{
    bool is_box = kernel == FILTER_BOX;
    gpu_run(gpu, &(gpu_pass){.shader = is_box ? "filter/halve_box" : "filter/halve_binomial",
                             .inputs = {{"finer", source, is_box ? GPU_NEAREST : GPU_LINEAR}},
                             .target = target});
}

gpu_texture *filter_halved(gpu *gpu, const char *label, const gpu_texture *source,
                           filter_kernel kernel)
{
    gpu_texture *half = gpu_acquire(gpu, label, divide_up(source->width, 2),
                                    divide_up(source->height, 2), source->format);
    filter_halve(gpu, source, kernel, half);
    return half;
}

/* Runs the pass into a new texture, which replaces `fine`. Takes over `coarse`. */
static void pull(gpu *gpu, const char *shader, gpu_uniform setting, gpu_texture *coarse,
                 gpu_texture **fine)
{
    gpu_texture *own = *fine;
    *fine = gpu_acquire_like(gpu, "push-pull", own, own->format);
    gpu_run(gpu, &(gpu_pass){.shader = shader,
                             .inputs = {{"fine", own}, {"coarse", coarse, GPU_LINEAR}},
                             .uniforms = {setting},
                             .target = *fine});
    gpu_release(gpu, &own);
    gpu_release(gpu, &coarse);
}

static bool is_larger(gpu *gpu, const gpu_texture *level, int side)
{
    return max_int(level->width, level->height) > side && gpu_status(gpu) == FSY_OK;
}

void filter_push_pull(gpu *gpu, gpu_texture **sums, filter_kernel kernel, float share)
{
    if (!is_larger(gpu, *sums, 1))
        return;
    gpu_texture *coarse = filter_halved(gpu, "push-pull", *sums, kernel);
    filter_push_pull(gpu, &coarse, kernel, share);
    pull(gpu, "filter/push_pull", (gpu_uniform){"share", {share}}, coarse, sums);
}

void filter_push_pull_normalised(gpu *gpu, gpu_texture **vectors, double coarse_weight, double fall)
{
    gpu_texture *coarse;
    if (is_larger(gpu, *vectors, 2)) {
        coarse = filter_halved(gpu, "push-pull", *vectors, FILTER_BINOMIAL);
        filter_push_pull_normalised(gpu, &coarse, coarse_weight * fall, fall);
    } else {
        coarse = gpu_acquire(gpu, "push-pull", 1, 1, GPU_RGBA32F);
        gpu_clear(gpu, coarse);
    }
    pull(gpu, "filter/push_pull_normalised", (gpu_uniform){"coarse_weight", {coarse_weight}},
         coarse, vectors);
}
