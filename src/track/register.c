#include "track/register.h"

enum { CELL_FETCHES = 50 };

gpu_texture *track_acquire_cells(gpu *gpu, const char *label, const gpu_texture *nodes)
{
    return gpu_acquire(gpu, label, divide_up(nodes->width, TRACK_CELL),
                       divide_up(nodes->height, TRACK_CELL), GPU_RGBA32F);
}

void track_carry(gpu *gpu, gpu_texture **field, const gpu_texture *motion, int spacing)
{
    gpu_texture *moved =
        gpu_acquire(gpu, "carried offsets", (*field)->width, (*field)->height, (*field)->format);
    gpu_run(gpu, &(gpu_pass){.shader = "track/carry",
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
    gpu_texture *pulls = track_acquire_cells(gpu, "pulls", *field);
    gpu_texture *steps = track_acquire_cells(gpu, "steps", *field);
    gpu_run(gpu, &(gpu_pass){.shader = "track/moments",
                             .inputs = {{"offsets", *field},
                                        {"slopes", frames->slopes},
                                        {"key_slopes", frames->key_slopes, GPU_LINEAR},
                                        {"gain", frames->gain, GPU_LINEAR}},
                             .target = tensors,
                             .second_target = pulls,
                             .fetches = CELL_FETCHES});
    gpu_run(gpu, &(gpu_pass){.shader = "track/solve",
                             .inputs = {{"tensors", tensors}, {"pulls", pulls}},
                             .uniforms = {{"caution", {caution}}},
                             .target = steps,
                             .fetches = CELL_FETCHES});
    track_carry(gpu, field, steps, TRACK_CELL);
    gpu_release(gpu, &tensors);
    gpu_release(gpu, &pulls);
    gpu_release(gpu, &steps);
}
