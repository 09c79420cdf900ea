#include "video/remove/completion.h"

#include "base/image.h"
#include "filter/push_pull.h"
#include "video/remove/hole.h"

#include <math.h>
#include <stdlib.h>

enum { WEIGHING_ROUNDS = 2 };

#define LEAST_TOLERANCE_CELLS 0.125f

/* For the scale of the parallax: the change at which a cell counts a quarter, what holds the scale
 * near 1 where there is no parallax, and its limit. */
#define SCALE_TOLERANCES 1.5
#define SCALE_DAMPING 1.0
#define MOST_SCALE 2.0

/* For push-pull. With a larger share, far cells count more. */
#define BACKGROUND_SHARE 0.33f
#define NEAREST_SHARE 0.0625f

/* What the last step had at a cell: the second output of measure_motion.glsl. */
typedef struct last_cell {
    float residual[2], reference, unused;
} last_cell;

static int least_used(const last_cell *last, int count)
{
    int uses[REMOVE_REFERENCES] = {0}, least = 0;
    for (int i = 0; i < count; i++)
        if (last[i].reference >= 0 && last[i].reference < REMOVE_REFERENCES)
            uses[(int)last[i].reference]++;
    for (int i = 1; i < REMOVE_REFERENCES; i++)
        least = uses[i] < uses[least] ? i : least;
    return least;
}

/* The factor that best takes the last residuals to these, by weighted least squares. It is near 0
 * where they were noise or a mover's, since those do not last. */
static float fit_parallax_scale(const remove_completion *completion, const motion_cell *cells,
                                const last_cell *last, int width, int height)
{
    double both = SCALE_DAMPING, earlier = SCALE_DAMPING;
    double reach = SCALE_TOLERANCES * completion->tolerance;
    for (int i = 0; i < width * height; i++) {
        double now[2];
        global_motion_residual(&completion->camera, cells, width, height, i, now);
        double x = last[i].residual[0], y = last[i].residual[1];
        double change =
            ((now[0] - x) * (now[0] - x) + (now[1] - y) * (now[1] - y)) / (reach * reach);
        double weight = cells[i].weight / ((1 + change) * (1 + change));
        both += weight * (now[0] * x + now[1] * y);
        earlier += weight * (x * x + y * y);
    }
    return (float)fmin(fmax(both / earlier, 0), MOST_SCALE);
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

static remove_completion fit_motion(const clip *clip, const gpu_texture *measured,
                                    const gpu_texture *earlier)
{
    remove_completion completion = {0};
    int width = measured->width, height = measured->height;
    motion_cell *cells = gpu_read_new(clip->gpu, measured);
    last_cell *last = gpu_read_new(clip->gpu, earlier);
    if (cells && last) {
        completion.bounds = find_hole(clip, cells, measured);
        completion.camera = global_motion_fit(cells, width, height);
        completion.tolerance = global_motion_scatter(&completion.camera, cells, width, height) +
                               LEAST_TOLERANCE_CELLS * (float)remove_cell_side(clip).value[0];
        completion.parallax_scale = fit_parallax_scale(&completion, cells, last, width, height);
        completion.least_used = least_used(last, width * height);
    }
    free(cells);
    free(last);
    return completion;
}

static void interpolate_residuals(const clip *clip, const gpu_texture *measured,
                                  const remove_completion *completion, gpu_texture **residuals)
{
    gpu *gpu = clip->gpu;
    gpu_texture *last_residuals = *residuals;
    gpu_pass pass = {
        .shader = "remove/weigh_residuals",
        .inputs = {{0}, {0}, {"cells", measured}, {"last_residuals", last_residuals, GPU_LINEAR}},
        .uniforms = {{"has_last_round"},
                     remove_cell_side(clip),
                     {"camera", .array = completion->camera.terms[0]},
                     {"tolerance", {completion->tolerance}},
                     {"parallax_scale", {completion->parallax_scale}}},
    };
    gpu_texture *background = NULL, *nearest = NULL;
    for (int round = 0; round < WEIGHING_ROUNDS; round++) {
        gpu_texture *last_background = background, *last_nearest = nearest;
        background = remove_acquire_cells(clip, "background's residual");
        nearest = remove_acquire_cells(clip, "nearest residual");
        pass.inputs[0] = (gpu_input){"background", round ? last_background : measured};
        pass.inputs[1] = (gpu_input){"nearest", round ? last_nearest : measured};
        pass.uniforms[0].value[0] = round > 0;
        pass.target = background;
        pass.second_target = nearest;
        gpu_run(gpu, &pass);
        filter_push_pull(gpu, &background, FILTER_BINOMIAL, BACKGROUND_SHARE);
        filter_push_pull(gpu, &nearest, FILTER_BINOMIAL, NEAREST_SHARE);
        gpu_release(gpu, &last_background);
        gpu_release(gpu, &last_nearest);
    }
    *residuals = remove_acquire_cells(clip, "residuals");
    pass.shader = "remove/complete_flow";
    pass.inputs[0].texture = background;
    pass.inputs[1].texture = nearest;
    pass.target = *residuals;
    pass.second_target = NULL;
    gpu_run(gpu, &pass);
    gpu_release(gpu, &last_residuals);
    gpu_release(gpu, &background);
    gpu_release(gpu, &nearest);
}

remove_completion remove_complete_flow(const clip *clip, const clip_frame *frame,
                                       const clip_frame *previous, const clip_motion *motion,
                                       const gpu_texture *sources, gpu_texture **residuals)
{
    gpu *gpu = clip->gpu;
    gpu_texture *measured = remove_acquire_cells(clip, "motion cells");
    gpu_texture *earlier = remove_acquire_cells(clip, "the last step's cells");
    gpu_begin_group(gpu, "complete the flow");
    gpu_run(gpu, &(gpu_pass){.shader = "remove/measure_motion",
                             .inputs = {{"flow", motion->flow},
                                        {"occlusion", motion->occlusion},
                                        {"frame", frame->colour},
                                        {"previous", previous->colour, GPU_LINEAR},
                                        {"mask", frame->mask},
                                        {"previous_mask", previous->mask},
                                        {"sources", sources},
                                        {"last_residuals", *residuals, GPU_LINEAR}},
                             .uniforms = {remove_cell_side(clip)},
                             .target = measured,
                             .second_target = earlier});
    remove_completion completion = fit_motion(clip, measured, earlier);
    interpolate_residuals(clip, measured, &completion, residuals);
    gpu_end_group(gpu);
    gpu_release(gpu, &measured);
    gpu_release(gpu, &earlier);
    return completion;
}
