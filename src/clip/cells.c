#include "clip/cells.h"

gpu_texture *clip_acquire_cells(const clip *clip, const char *label, int side)
{
    return gpu_acquire(clip->gpu, label, divide_up(clip->video.width, side),
                       divide_up(clip->video.height, side), GPU_RGBA32F);
}

void clip_spread(gpu *gpu, gpu_texture **sums, float share)
{
    enum { MOST_LEVELS = 16 };
    gpu_texture *levels[MOST_LEVELS] = {*sums};
    int level = 0;
    for (; max_int(levels[level]->width, levels[level]->height) > 1 && gpu_status(gpu) == FSY_OK;
         level++) {
        const gpu_texture *fine = levels[level];
        levels[level + 1] = gpu_acquire(gpu, "halved sums", divide_up(fine->width, 2),
                                        divide_up(fine->height, 2), GPU_RGBA32F);
        gpu_run(gpu, &(gpu_pass){.shader = "flow/halve",
                                 .inputs = {{"fine", fine, GPU_LINEAR}},
                                 .uniforms = {{"is_frame", {false}}},
                                 .target = levels[level + 1]});
    }
    while (level-- > 0) {
        gpu_texture *fine = levels[level];
        levels[level] = gpu_acquire(gpu, "spread sums", fine->width, fine->height, GPU_RGBA32F);
        gpu_run(gpu,
                &(gpu_pass){.shader = "clip/spread",
                            .inputs = {{"fine", fine}, {"coarse", levels[level + 1], GPU_LINEAR}},
                            .uniforms = {{"share", {share}}},
                            .target = levels[level]});
        gpu_release(gpu, &fine);
        gpu_release(gpu, &levels[level + 1]);
    }
    *sums = levels[0];
}
