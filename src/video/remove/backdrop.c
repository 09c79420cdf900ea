#include "video/remove/backdrop.h"

static gpu_texture *measure_doubt(const walk_step *at)
{
    const remover *self = at->self;
    gpu_texture *doubts = remove_acquire_cells(at->clip, "doubts");
    gpu_run(at->clip->gpu, &(gpu_pass){.shader = "remove/measure_doubt",
                                       .inputs = {{"frame", at->frame->colour},
                                                  {"mask", at->frame->mask},
                                                  {"residuals", self->residuals, GPU_LINEAR},
                                                  {"motion", self->motion},
                                                  {"last_picture", at->last_picture, GPU_LINEAR},
                                                  {"last_sources", at->last_sources},
                                                  {"now", at->now, GPU_LINEAR},
                                                  {"before", at->before, GPU_LINEAR}},
                                       .uniforms = {STEP_UNIFORMS(at)},
                                       .target = doubts});
    return doubts;
}

void remove_update_backdrop(const walk_step *at)
{
    gpu *gpu = at->clip->gpu;
    remover *self = at->self;
    gpu_texture *doubts = measure_doubt(at);
    gpu_texture *last = self->backdrop, *last_costs = self->backdrop_costs;
    self->backdrop = clip_acquire(at->clip, "backdrop", last->format);
    self->backdrop_costs = clip_acquire(at->clip, "backdrop's costs", last_costs->format);
    gpu_run(gpu, &(gpu_pass){.shader = "remove/update_backdrop",
                             .inputs = {{"picture", self->picture},
                                        {"sources", self->sources},
                                        {"motion", self->motion},
                                        {"residuals", self->residuals, GPU_LINEAR},
                                        {"doubts", doubts, GPU_LINEAR},
                                        {"last_backdrop", last, GPU_LINEAR},
                                        {"last_backdrop_costs", last_costs},
                                        {"last_sources", at->last_sources},
                                        {"now", at->now, GPU_LINEAR},
                                        {"before", at->before, GPU_LINEAR}},
                             .uniforms = {STEP_UNIFORMS(at)},
                             .target = self->backdrop,
                             .second_target = self->backdrop_costs});
    gpu_release(gpu, &doubts);
    gpu_release(gpu, &last);
    gpu_release(gpu, &last_costs);
}
