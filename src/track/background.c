#include "track/background.h"

#include "filter/push_pull.h"

enum { CONFIDENCE_FETCHES = 64 };

/* Against a confident cell's weight of 1. It falls by level, as a coarser texel pools more cells.
 */
#define COARSE_WEIGHT 0.1
#define COARSE_WEIGHT_FALL 0.4

static gpu_uniform size_of(const gpu_texture *nodes)
{
    return (gpu_uniform){"size", {nodes->width, nodes->height}};
}

static gpu_texture *acquire_zeros(gpu *gpu)
{
    gpu_texture *zeros = gpu_acquire(gpu, "no offset", 2, 1, GPU_RGBA32F);
    gpu_clear(gpu, zeros);
    return zeros;
}

static void fit(gpu *gpu, const gpu_texture *samples, const gpu_texture *subject, int spacing,
                gpu_uniform size, const gpu_texture *last, const gpu_texture *camera,
                gpu_texture *target)
{
    gpu_run(gpu, &(gpu_pass){.shader = "track/fit_affine",
                             .inputs = {{"samples", samples},
                                        {"last_model", last},
                                        {"camera", camera},
                                        {"subject", subject}},
                             .uniforms = {size, {"spacing", {spacing}}},
                             .target = target});
}

void track_fit_camera(gpu *gpu, const gpu_texture *motion, const gpu_texture *subject,
                      gpu_texture *camera)
{
    gpu_texture *zeros = acquire_zeros(gpu);
    fit(gpu, motion, subject, 1, size_of(motion), zeros, zeros, camera);
    gpu_release(gpu, &zeros);
}

gpu_texture *track_measure_confidence(gpu *gpu, const track_frames *frames,
                                      const gpu_texture *offsets)
{
    gpu_texture *cells = track_acquire_cells(gpu, "cell confidence", offsets);
    gpu_run(gpu, &(gpu_pass){.shader = "track/confidence",
                             .inputs = {{"offsets", offsets},
                                        {"colour", frames->colour},
                                        {"gradients", frames->gradients},
                                        {"key_colour", frames->key_colour, GPU_LINEAR},
                                        {"gain", frames->gain, GPU_LINEAR}},
                             .target = cells,
                             .fetches = CONFIDENCE_FETCHES});
    return cells;
}

void track_fit_background(gpu *gpu, const gpu_texture *cells, const gpu_texture *subject,
                          const gpu_texture *camera, gpu_texture **model, gpu_texture *background)
{
    gpu_texture *fitted = gpu_acquire(gpu, "background fit", 2, 1, GPU_RGBA32F);
    fit(gpu, cells, subject, TRACK_CELL, size_of(background), *model, camera, fitted);
    gpu_release(gpu, model);
    *model = fitted;

    gpu_texture *residual = track_acquire_cells(gpu, "residual", background);
    gpu_run(gpu, &(gpu_pass){.shader = "track/residual",
                             .inputs = {{"cells", cells}, {"model", fitted}, {"subject", subject}},
                             .uniforms = {size_of(background)},
                             .target = residual});
    filter_push_pull_normalised(gpu, &residual, COARSE_WEIGHT, COARSE_WEIGHT_FALL);
    gpu_run(gpu, &(gpu_pass){.shader = "track/background",
                             .inputs = {{"model", fitted}, {"residual", residual, GPU_LINEAR}},
                             .uniforms = {size_of(background)},
                             .target = background});
    gpu_release(gpu, &residual);
}
