#include "video/remove/fields.h"

#include "base/image.h"
#include "video/remove/hole.h"

#include <math.h>
#include <stdlib.h>

enum { WEIGHING_ROUNDS = 2 };

#define LEAST_TOLERANCE_CELLS 0.125f
#define LEAST_MISS_PIXELS 0.05
#define BACKGROUND_SHARE 0.2f
#define NEAREST_SHARE 0.0625f

static int least_used(const subject_cell *cells, int count)
{
    int uses[REMOVE_KEPT_FRAMES] = {0}, least = 0;
    for (int i = 0; i < count; i++)
        if (cells[i].share >= 0 && cells[i].share < REMOVE_KEPT_FRAMES)
            uses[(int)cells[i].share]++;
    for (int kept = 1; kept < REMOVE_KEPT_FRAMES; kept++)
        least = uses[kept] < uses[least] ? kept : least;
    return least;
}

/* How far the cells typically are from the camera's motion: a geometric mean, which those that move
 * on their own hardly raise. */
static float scatter(const subject_cell *cells, const gpu_texture *survey,
                     const subject_camera *camera)
{
    double side = max_int(survey->width, survey->height), sum = 0, weight = 1e-9;
    for (int row = 0; row < survey->height; row++) {
        for (int column = 0; column < survey->width; column++, cells++) {
            double x = (column + 0.5 - 0.5 * survey->width) / side;
            double y = (row + 0.5 - 0.5 * survey->height) / side;
            const double terms[SUBJECT_CAMERA_TERMS] = {1, x, y, x * x, x * y, y * y};
            double miss[2] = {cells->motion[0], cells->motion[1]};
            for (int i = 0; i < 2 * SUBJECT_CAMERA_TERMS; i++)
                miss[i % 2] -= camera->terms[i / 2][i % 2] * terms[i / 2];
            sum += cells->weight * log(hypot(miss[0], miss[1]) + LEAST_MISS_PIXELS);
            weight += cells->weight;
        }
    }
    return (float)exp(sum / weight);
}

/* Also gives the hole's cells a weight of 0. */
static rect find_hole(const clip *clip, subject_cell *cells, const gpu_texture *survey)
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
    subject_cell *cells = gpu_read_new(clip->gpu, survey);
    if (!cells)
        return fields;
    fields.bounds = find_hole(clip, cells, survey);
    fields.camera = subject_fit_camera(cells, survey->width, survey->height);
    fields.tolerance = scatter(cells, survey, &fields.camera) +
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
        gpu_run(gpu, &(gpu_pass){.shader = "remove/weigh",
                                 .inputs = {{"survey", survey},
                                            {"background", round ? last_background : survey},
                                            {"nearest", round ? last_nearest : survey}},
                                 .uniforms = {{"camera", .array = fields->camera.terms[0]},
                                              {"tolerance", {fields->tolerance}},
                                              {"has_fields", {round > 0}}},
                                 .target = background,
                                 .second_target = nearest});
        clip_spread(gpu, &background, BACKGROUND_SHARE);
        clip_spread(gpu, &nearest, NEAREST_SHARE);
        gpu_release(gpu, &last_background);
        gpu_release(gpu, &last_nearest);
    }
    fields->cells = remove_acquire_cells(clip, "drift fields");
    gpu_run(gpu, &(gpu_pass){.shader = "remove/fields",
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
    gpu_run(gpu, &(gpu_pass){.shader = "remove/survey",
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
