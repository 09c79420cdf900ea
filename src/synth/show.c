#include "synth/show.h"

/* The error that is shown as hottest: this many grey levels at every pixel of a patch. */
#define HOT_DIFFERENCE 32.0f
#define HOT_USE 4.0f

static void show_guide(grid *grid, bool is_final)
{
    const synthesis *synthesis = grid->synthesis;
    if (synthesis->source->example.guide_count == 0)
        return;
    gpu_texture *guide = gpu_acquire(grid->gpu, "guide view", grid->width, grid->height, GPU_RGBA8);
    gpu_run(grid->gpu, &(gpu_pass){
                           .shader = "synth/guide_view",
                           .inputs = {{"guide", synthesis->target->guides[0]}},
                           .uniforms = {{"shift", {grid->target_shift}}},
                           .target = guide,
                       });
    int channels = synthesis->source->example.guides[0].channels >= 3 ? 3 : 1;
    gpu_show(grid->gpu,
             &(gpu_view){"guide", guide, GPU_VIEW_COLOUR, channels, .is_final = is_final});
    gpu_release(grid->gpu, &guide);
}

void show_grid(grid *grid, bool is_final)
{
    if (!gpu_is_observed(grid->gpu))
        return;
    int channels = grid->synthesis->source->example.style[0].channels;
    float hot_side = HOT_DIFFERENCE * (float)grid->spec.patch_size;
    gpu_view views[] = {
        {"result", grid->image[0], GPU_VIEW_COLOUR, .channels = channels},
        {"field", grid->field.front, GPU_VIEW_FIELD,
         .range = {(float)grid->source->width, (float)grid->source->height}},
        {"error", grid->field.front, GPU_VIEW_HEAT, .channel = 2, .range = {hot_side * hot_side}},
        {"usage", grid->usage.use.front, GPU_VIEW_HEAT, .range = {HOT_USE}},
    };
    for (size_t i = 0; i < sizeof views / sizeof views[0]; i++) {
        views[i].is_final = is_final;
        gpu_show(grid->gpu, &views[i]);
    }
    show_guide(grid, is_final);
}
