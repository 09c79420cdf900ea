/* Nested iteration: each grid starts from the solution on the next coarser one. */
#include "video/blend.h"

#include "base/maths.h"

enum { MAX_GRIDS = 14, SWEEPS = 4, COARSEST_SWEEPS = 12 };

/* With this much screening a few sweeps converge from nothing. */
#define COARSEST_SCREENING 1.0

static gpu_texture *restrict_source(gpu *gpu, const gpu_texture *fine)
{
    gpu_texture *coarse = gpu_acquire(gpu, "poisson source", divide_up(fine->width, 2),
                                      divide_up(fine->height, 2), GPU_RGBA32F);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "flow/halve",
                     .inputs = {{"fine", fine, GPU_LINEAR}},
                     .target = coarse,
                 });
    return coarse;
}

/* Takes over `coarse`, which may be NULL. A texel of grid n is 2^n pixels wide. */
static gpu_texture *solve_grid(gpu *gpu, const gpu_texture *source, double screening, int grid,
                               gpu_texture *coarse)
{
    gpu_pair solution =
        gpu_acquire_pair(gpu, "poisson", source->width, source->height, GPU_RGBA32F);
    if (coarse)
        gpu_run(gpu, &(gpu_pass){.shader = "video/prolong",
                                 .inputs = {{"coarse", coarse, GPU_LINEAR}},
                                 .target = solution.front});
    else
        gpu_clear(gpu, solution.front);
    for (int sweep = 0; sweep < (coarse ? SWEEPS : COARSEST_SWEEPS); sweep++) {
        gpu_run(gpu,
                &(gpu_pass){
                    .shader = "video/smooth",
                    .inputs = {{"solution", solution.front}, {"source", source}},
                    .uniforms = {{"screening", {screening}}, {"coupling", {1.0 / (1 << 2 * grid)}}},
                    .target = solution.back,
                });
        gpu_swap(&solution);
    }
    gpu_release(gpu, &coarse);
    gpu_release(gpu, &solution.back);
    return solution.front;
}

gpu_texture *video_solve_poisson(gpu *gpu, const gpu_texture *source, double screening)
{
    gpu_texture *sources[MAX_GRIDS] = {0};
    int grid = 0;
    for (; grid + 1 < MAX_GRIDS && screening * (1 << 2 * grid) < COARSEST_SCREENING; grid++)
        sources[grid + 1] = restrict_source(gpu, grid ? sources[grid] : source);
    gpu_texture *solution = NULL;
    for (; grid >= 0; grid--) {
        solution = solve_grid(gpu, grid ? sources[grid] : source, screening, grid, solution);
        gpu_release(gpu, &sources[grid]);
    }
    return solution;
}
