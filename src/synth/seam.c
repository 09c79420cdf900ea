#include "synth/seam.h"

#include "base/maths.h"
#include "filter/push_pull.h"

/* A new texture of half the size, in which each value reaches across the whole picture. With a
 * share of a half, a pixel's influence falls with the cube of its distance, which is close to how a
 * membrane follows its rim. */
static gpu_texture *membrane(gpu *gpu, const char *label, const gpu_texture *values)
{
    gpu_texture *sums = filter_halved(gpu, label, values, FILTER_BOX);
    filter_push_pull(gpu, &sums, FILTER_BOX, 0.5f);
    return sums;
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
    gpu_texture *gaps = membrane(gpu, "seam gap", gap), *weights = membrane(gpu, "seam", seam);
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
