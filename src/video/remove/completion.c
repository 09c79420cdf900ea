#include "video/remove/completion.h"

#include "base/image.h"
#include "filter/push_pull.h"
#include "video/remove/hole.h"

#include <stdlib.h>

enum { WEIGHING_ROUNDS = 2 };

#define LEAST_TOLERANCE_CELLS 0.125f

/* For push-pull. With a larger share, far cells count more. */
#define BACKGROUND_SHARE 0.2f
#define NEAREST_SHARE 0.0625f

static int least_used(gpu *gpu, const gpu_texture *references)
{
    int uses[REMOVE_REFERENCES] = {0}, least = 0;
    float *indices = gpu_read_new(gpu, references);
    for (int i = 0; indices && i < references->width * references->height; i++)
        if (indices[i] >= 0 && indices[i] < REMOVE_REFERENCES)
            uses[(int)indices[i]]++;
    free(indices);
    for (int i = 1; i < REMOVE_REFERENCES; i++)
        least = uses[i] < uses[least] ? i : least;
    return least;
}

static rect find_hole(const clip *clip, const motion_cell *cells, const gpu_texture *measured)
{
    int left = measured->width, top = measured->height, right = -1, bottom = -1;
    for (int i = 0; i < measured->width * measured->height; i++) {
        if (cells[i].share == 0)
            continue;
        left = min_int(left, i % measured->width);
        right = max_int(right, i % measured->width);
        top = min_int(top, i / measured->width);
        bottom = i / measured->width;
    }
    if (right < 0)
        return (rect){0};
    /* A cell's taps may miss the hole's edge in the next cell. */
    int side = (int)remove_cell_side(clip).value[0];
    rect found = {side * left, side * top, side * (right - left + 1), side * (bottom - top + 1)};
    return rect_grown(found, side + remove_band(clip),
                      &(fsy_image){clip->video.width, clip->video.height});
}

static remove_completion fit_camera(const clip *clip, const gpu_texture *measured)
{
    remove_completion completion = {0};
    motion_cell *cells = gpu_read_new(clip->gpu, measured);
    if (!cells)
        return completion;
    completion.bounds = find_hole(clip, cells, measured);
    completion.camera = global_motion_fit(cells, measured->width, measured->height);
    completion.tolerance =
        global_motion_scatter(&completion.camera, cells, measured->width, measured->height) +
        LEAST_TOLERANCE_CELLS * (float)remove_cell_side(clip).value[0];
    free(cells);
    return completion;
}

static void interpolate_residuals(const clip *clip, const gpu_texture *measured,
                                  remove_completion *completion)
{
    gpu *gpu = clip->gpu;
    gpu_texture *background = NULL, *nearest = NULL;
    for (int round = 0; round < WEIGHING_ROUNDS; round++) {
        gpu_texture *last_background = background, *last_nearest = nearest;
        background = remove_acquire_cells(clip, "background's residual");
        nearest = remove_acquire_cells(clip, "nearest residual");
        gpu_run(gpu, &(gpu_pass){.shader = "remove/weigh_residuals",
                                 .inputs = {{"cells", measured},
                                            {"background", round ? last_background : measured},
                                            {"nearest", round ? last_nearest : measured}},
                                 .uniforms = {{"camera", .array = completion->camera.terms[0]},
                                              {"tolerance", {completion->tolerance}},
                                              {"has_last_round", {round > 0}}},
                                 .target = background,
                                 .second_target = nearest});
        filter_push_pull(gpu, &background, FILTER_BINOMIAL, BACKGROUND_SHARE);
        filter_push_pull(gpu, &nearest, FILTER_BINOMIAL, NEAREST_SHARE);
        gpu_release(gpu, &last_background);
        gpu_release(gpu, &last_nearest);
    }
    completion->residuals = remove_acquire_cells(clip, "residuals");
    gpu_run(gpu, &(gpu_pass){.shader = "remove/complete_flow",
                             .inputs = {{"background", background}, {"nearest", nearest}},
                             .target = completion->residuals});
    gpu_release(gpu, &background);
    gpu_release(gpu, &nearest);
}

remove_completion remove_complete_flow(const clip *clip, const clip_frame *frame,
                                       const clip_frame *previous, const clip_motion *motion,
                                       const gpu_texture *sources)
{
    gpu *gpu = clip->gpu;
    gpu_texture *measured = remove_acquire_cells(clip, "motion cells");
    gpu_texture *references =
        gpu_acquire(gpu, "references in use", measured->width, measured->height, GPU_R32F);
    gpu_begin_group(gpu, "complete the flow");
    gpu_run(gpu, &(gpu_pass){.shader = "remove/measure_motion",
                             .inputs = {{"flow", motion->flow},
                                        {"occlusion", motion->occlusion},
                                        {"frame", frame->colour},
                                        {"previous", previous->colour, GPU_LINEAR},
                                        {"mask", frame->mask},
                                        {"previous_mask", previous->mask},
                                        {"sources", sources}},
                             .uniforms = {remove_cell_side(clip)},
                             .target = measured,
                             .second_target = references});
    remove_completion completion = fit_camera(clip, measured);
    completion.least_used = least_used(gpu, references);
    interpolate_residuals(clip, measured, &completion);
    gpu_end_group(gpu);
    gpu_release(gpu, &measured);
    gpu_release(gpu, &references);
    return completion;
}
