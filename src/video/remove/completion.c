#include "video/remove/completion.h"

#include "base/image.h"
#include "filter/push_pull.h"
#include "video/remove/hole.h"

#include <stdlib.h>

enum { WEIGHING_ROUNDS = 2 };

#define LEAST_TOLERANCE_CELLS 0.125f
#define BACKGROUND_SHARE 0.2f
#define NEAREST_SHARE 0.0625f

static int least_used(const motion_cell *cells, int count)
{
    int uses[REMOVE_KEPT_FRAMES] = {0}, least = 0;
    for (int i = 0; i < count; i++)
        if (cells[i].share >= 0 && cells[i].share < REMOVE_KEPT_FRAMES)
            uses[(int)cells[i].share]++;
    for (int kept = 1; kept < REMOVE_KEPT_FRAMES; kept++)
        least = uses[kept] < uses[least] ? kept : least;
    return least;
}

/* Also gives the hole's cells a weight of 0. */
static rect find_hole(const clip *clip, motion_cell *cells, const gpu_texture *survey)
{
    int left = survey->width, top = survey->height, right = -1, bottom = -1;
    for (int i = 0; i < survey->width * survey->height; i++) {
        if (cells[i].weight >= 0)
            continue;
        cells[i].weight = 0;
        left = min_int(left, i % survey->width);
        right = max_int(right, i % survey->width);
        top = min_int(top, i / survey->width);
        bottom = i / survey->width;
    }
    if (right < 0)
        return (rect){0};
    /* The survey's taps may miss the hole's edge in the next cell. */
    int side = (int)remove_cell_side(clip).value[0];
    rect found = {side * left, side * top, side * (right - left + 1), side * (bottom - top + 1)};
    return rect_grown(found, side, &(fsy_image){clip->video.width, clip->video.height});
}

static remove_fields read_survey(const clip *clip, const gpu_texture *survey)
{
    remove_fields fields = {0};
    motion_cell *cells = gpu_read_new(clip->gpu, survey);
    if (!cells)
        return fields;
    fields.bounds = find_hole(clip, cells, survey);
    fields.camera = global_motion_fit(cells, survey->width, survey->height);
    fields.tolerance = global_motion_scatter(&fields.camera, cells, survey->width, survey->height) +
                       LEAST_TOLERANCE_CELLS * (float)remove_cell_side(clip).value[0];
    fields.least_used = least_used(cells, survey->width * survey->height);
    free(cells);
    return fields;
}

static void spread_drifts(const clip *clip, const gpu_texture *survey, remove_fields *fields)
{
    gpu *gpu = clip->gpu;
    gpu_texture *background = NULL, *nearest = NULL;
    for (int round = 0; round < WEIGHING_ROUNDS; round++) {
        gpu_texture *last_background = background, *last_nearest = nearest;
        background = remove_acquire_cells(clip, "background's drift");
        nearest = remove_acquire_cells(clip, "nearest drift");
        gpu_run(gpu, &(gpu_pass){.shader = "remove/weigh_residuals",
                                 .inputs = {{"survey", survey},
                                            {"background", round ? last_background : survey},
                                            {"nearest", round ? last_nearest : survey}},
                                 .uniforms = {{"camera", .array = fields->camera.terms[0]},
                                              {"tolerance", {fields->tolerance}},
                                              {"has_fields", {round > 0}}},
                                 .target = background,
                                 .second_target = nearest});
        filter_push_pull(gpu, &background, FILTER_BINOMIAL, BACKGROUND_SHARE);
        filter_push_pull(gpu, &nearest, FILTER_BINOMIAL, NEAREST_SHARE);
        gpu_release(gpu, &last_background);
        gpu_release(gpu, &last_nearest);
    }
    fields->cells = remove_acquire_cells(clip, "drift fields");
    gpu_run(gpu, &(gpu_pass){.shader = "remove/complete_flow",
                             .inputs = {{"background", background}, {"nearest", nearest}},
                             .target = fields->cells});
    gpu_release(gpu, &background);
    gpu_release(gpu, &nearest);
}

remove_fields remove_find_fields(const clip *clip, const clip_frame *frame,
                                 const clip_frame *previous, const clip_motion *motion,
                                 const gpu_texture *places)
{
    gpu *gpu = clip->gpu;
    gpu_texture *survey = remove_acquire_cells(clip, "motion survey");
    gpu_begin_group(gpu, "complete the flow");
    gpu_run(gpu, &(gpu_pass){.shader = "remove/measure_motion",
                             .inputs = {{"flow", motion->flow},
                                        {"occlusion", motion->occlusion},
                                        {"frame", frame->colour},
                                        {"previous", previous->colour, GPU_LINEAR},
                                        {"mask", frame->mask},
                                        {"previous_mask", previous->mask},
                                        {"places", places}},
                             .uniforms = {remove_cell_side(clip)},
                             .target = survey});
    remove_fields fields = read_survey(clip, survey);
    spread_drifts(clip, survey, &fields);
    gpu_end_group(gpu);
    gpu_release(gpu, &survey);
    return fields;
}
