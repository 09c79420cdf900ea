/* The outer loop: from the coarsest grid to the finest, each starting from the field before it. */
#include "synth/schedule.h"
#include "synth/seam.h"
#include "synth/search.h"
#include "synth/start.h"
#include "synth/usage.h"

static gpu_texture *take(gpu_texture **texture)
{
    gpu_texture *taken = *texture;
    *texture = NULL;
    return taken;
}

static void run_schedule(synthesis *synthesis, const schedule *schedule, synth_result *result)
{
    gpu *gpu = synthesis->gpu;
    int old_node_shift = synthesis->target->is_in_blocks, old_level = 0, round = 0;
    for (int i = 0; i < schedule->count; i++) {
        const phase *phase = &schedule->phases[i];
        if (i == 0 || schedule->phases[i - 1].ends_level) {
            gpu_begin_scope(gpu, GPU_LEVEL, phase->spec.level);
            round = 0;
        }
        grid grid = grid_open(synthesis, phase->spec);
        usage_open(&grid);
        grid_start_field(&grid, i == 0 ? synthesis->target->start_field : result->field,
                         old_node_shift, old_level);
        gpu_release(gpu, &result->field);
        run_rounds(&grid, phase, &round);

        if (phase->ends_run && synthesis->settings->measure_error) {
            grid.spec.trust = 1.0f;
            search_measure(&grid);
        }
        if (phase->ends_run && grid.marked && synthesis->target->closes_seam)
            seam_close(&grid);
        for (int plane = 0; phase->ends_run && plane < SYNTH_STYLE_PLANES; plane++)
            result->image[plane] = take(&grid.image[plane]);
        result->field = take(&grid.field.front);
        old_node_shift = grid.node_shift;
        old_level = phase->spec.level;
        usage_close(&grid);
        grid_close(&grid);
        if (phase->ends_level)
            gpu_end_group(gpu);
    }
}

fsy_status synth_run(gpu *gpu, synth_source *source, const synth_target *target,
                     const synth_settings *settings, synth_result *result)
{
    *result = (synth_result){0};
    if (gpu_status(gpu) != FSY_OK)
        return gpu_status(gpu);
    synthesis synthesis = synthesis_begin(gpu, source, target, settings);
    schedule schedule = schedule_for(&synthesis);
    run_schedule(&synthesis, &schedule, result);
    synthesis_end(&synthesis);
    return gpu_status(gpu);
}

void synth_result_release(gpu *gpu, synth_result *result)
{
    gpu_release(gpu, &result->field);
    for (int i = 0; i < SYNTH_STYLE_PLANES; i++)
        gpu_release(gpu, &result->image[i]);
}
