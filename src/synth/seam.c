#include "synth/seam.h"

#include "base/maths.h"

/* A new texture of half the size, in which each value reaches across the whole picture. */
static gpu_texture *spread(gpu *gpu, const char *label, const gpu_texture *values)
{
    int top = 2;
    while (side_at_level(max_int(values->width, values->height), top) > 1)
        top++;
    pyramid averages = pyramid_of_picture(label, values);
    gpu_texture *coarser = NULL;
    for (int level = top - 1; level >= 1; level--) {
        const gpu_texture *own = pyramid_level(gpu, &averages, level);
        gpu_texture *sum = gpu_acquire(gpu, label, own->width, own->height, own->format);
        gpu_run(gpu,
                &(gpu_pass){
                    .shader = "synth/seam_spread",
                    .inputs = {{"level", own},
                               {"coarser", coarser ? coarser : pyramid_level(gpu, &averages, top),
                                GPU_LINEAR}},
                    .target = sum,
                });
        gpu_release(gpu, &coarser);
        coarser = sum;
    }
    pyramid_release(gpu, &averages);
    return coarser;
}

static void close_plane(grid *grid, int plane)
{
    gpu *gpu = grid->gpu;
    const gpu_texture *style = grid->synthesis->source->example.style[plane].texture;
    gpu_texture *gap = gpu_acquire(gpu, "seam gap", grid->width, grid->height, GPU_RGBA32F);
    gpu_texture *seam = gpu_acquire(gpu, "seam", grid->width, grid->height, GPU_R32F);
    grid_run(grid,
             &(gpu_pass){
                 .shader = "synth/seam_gap",
                 .inputs = {{"style", style}, {"initial", grid->synthesis->target->initial[plane]}},
                 .target = gap,
                 .second_target = seam,
             });
    gpu_texture *gaps = spread(gpu, "seam gap", gap), *weights = spread(gpu, "seam", seam);
    gpu_texture *voted = grid->image[plane];
    grid->image[plane] = gpu_acquire(gpu, "result", grid->width, grid->height, voted->format);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "synth/seam_close",
                     .inputs = {{"image", voted},
                                {"marked", grid->marked},
                                {"field", grid->field.front},
                                {"style", style},
                                {"gaps", gaps, GPU_LINEAR},
                                {"weights", weights, GPU_LINEAR}},
                     .target = grid->image[plane],
                 });
    gpu_texture *used[] = {gap, seam, gaps, weights, voted};
    for (int i = 0; i < COUNT_OF(used); i++)
        gpu_release(gpu, &used[i]);
}

void seam_close(grid *grid)
{
    for (int plane = 0; plane < grid->style_planes; plane++)
        close_plane(grid, plane);
}
