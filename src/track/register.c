#include "track/register.h"

enum { CELL_FETCHES = 50 };

gpu_texture *track_acquire_cells(gpu *gpu, const char *label, const gpu_texture *nodes)
{
    return gpu_acquire(gpu, label, divide_up(nodes->width, TRACK_CELL),
                       divide_up(nodes->height, TRACK_CELL), GPU_RGBA32F);
}

void track_advect(gpu *gpu, gpu_texture **field, const gpu_texture *motion, int spacing)
{
    gpu_texture *moved =
        gpu_acquire(gpu, "advected offsets", (*field)->width, (*field)->height, (*field)->format);
    gpu_run(gpu, &(gpu_pass){.shader = "track/advect",
                             .inputs = {{"field", *field},
                                        {"motion", motion, spacing > 1 ? GPU_LINEAR : GPU_NEAREST}},
                             .uniforms = {{"spacing", {spacing}}},
                             .target = moved});
    gpu_release(gpu, field);
    *field = moved;
}

void track_register(gpu *gpu, const track_frames *frames, double caution, gpu_texture **field)
{
    gpu_texture *tensors = track_acquire_cells(gpu, "tensors", *field);
    gpu_texture *rhs_sums = track_acquire_cells(gpu, "right-hand sides", *field);
    gpu_texture *steps = track_acquire_cells(gpu, "steps", *field);
    gpu_run(gpu, &(gpu_pass){.shader = "track/lucas_kanade_sums",
                             .inputs = {{"offsets", *field},
                                        {"gradients", frames->gradients},
                                        {"key_gradients", frames->key_gradients, GPU_LINEAR},
                                        {"gain", frames->gain, GPU_LINEAR}},
                             .target = tensors,
                             .second_target = rhs_sums,
                             .fetches = CELL_FETCHES});
    gpu_run(gpu, &(gpu_pass){.shader = "track/lucas_kanade_solve",
                             .inputs = {{"tensors", tensors}, {"rhs_sums", rhs_sums}},
                             .uniforms = {{"caution", {caution}}},
                             .target = steps,
                             .fetches = CELL_FETCHES});
    track_advect(gpu, field, steps, TRACK_CELL);
    gpu_release(gpu, &tensors);
    gpu_release(gpu, &rhs_sums);
    gpu_release(gpu, &steps);
}
