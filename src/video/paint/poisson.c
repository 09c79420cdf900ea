/* Multigrid. A texel of grid n is 2^n pixels wide. */
#include "video/paint/poisson.h"

#include "base/maths.h"

enum { MAX_GRIDS = 14 };

/* With this much screening, sweeps alone converge. */
#define COARSEST_SCREENING 1.0

/* The inverse roots of Chebyshev's quartic on 1/4..2: the errors that a coarser grid cannot see. */
static const double SWEEP_WEIGHTS[] = {0.5172, 0.6850, 1.2656, 3.1585};

typedef struct grid {
    const gpu_texture *source;
    gpu_pair solution;
    double screening, coupling;
} grid;

static grid open_grid(gpu *gpu, const gpu_texture *source, double screening, double coupling)
{
    gpu_pair solution =
        gpu_acquire_pair(gpu, "poisson", source->width, source->height, GPU_RGBA32F);
    gpu_clear(gpu, solution.front);
    return (grid){source, solution, screening, coupling};
}

/* Into the back of the solution. */
static void run_equation(gpu *gpu, const char *shader, const grid *at, double weight)
{
    gpu_run(gpu, &(gpu_pass){
                     .shader = shader,
                     .inputs = {{"solution", at->solution.front}, {"source", at->source}},
                     .uniforms = {{"screening", {at->screening}},
                                  {"coupling", {at->coupling}},
                                  {"weight", {weight}}},
                     .target = at->solution.back,
                 });
}

static void smooth(gpu *gpu, grid *at)
{
    for (int sweep = 0; sweep < COUNT_OF(SWEEP_WEIGHTS); sweep++) {
        run_equation(gpu, "paint/smooth", at, SWEEP_WEIGHTS[sweep]);
        gpu_swap(&at->solution);
    }
}

static gpu_texture *restrict_source(gpu *gpu, const gpu_texture *fine)
{
    gpu_texture *coarse = gpu_acquire(gpu, "poisson source", divide_up(fine->width, 2),
                                      divide_up(fine->height, 2), GPU_RGBA32F);
    gpu_run(gpu,
            &(gpu_pass){.shader = "paint/restrict", .inputs = {{"fine", fine}}, .target = coarse});
    return coarse;
}

static void prolong(gpu *gpu, const grid *coarse, grid *fine)
{
    gpu_run(gpu, &(gpu_pass){.shader = "paint/prolong",
                             .inputs = {{"solution", fine->solution.front},
                                        {"coarse", coarse->solution.front, GPU_LINEAR}},
                             .target = fine->solution.back});
    gpu_swap(&fine->solution);
}

/* Solves for `residual` from the coarsest grid up, and corrects the finest, grids[0], by that. */
static void cycle(gpu *gpu, grid grids[MAX_GRIDS], const gpu_texture *residual)
{
    gpu_texture *sources[MAX_GRIDS];
    double screening = grids[0].screening;
    int n = 0;
    for (; n + 1 < MAX_GRIDS && screening < COARSEST_SCREENING * grids[n].coupling; n++) {
        sources[n + 1] = restrict_source(gpu, n ? sources[n] : residual);
        grids[n + 1] = open_grid(gpu, sources[n + 1], screening, grids[n].coupling / 4);
    }
    smooth(gpu, &grids[n]);
    for (; n > 0; n--) {
        prolong(gpu, &grids[n], &grids[n - 1]);
        smooth(gpu, &grids[n - 1]);
        gpu_release_pair(gpu, &grids[n].solution);
        gpu_release(gpu, &sources[n]);
    }
}

gpu_texture *paint_solve_poisson(gpu *gpu, const gpu_texture *source, double screening)
{
    grid grids[MAX_GRIDS] = {open_grid(gpu, source, screening, 1)};
    cycle(gpu, grids, source);
    run_equation(gpu, "paint/residual", &grids[0], 0);
    cycle(gpu, grids, grids[0].solution.back);
    gpu_release(gpu, &grids[0].solution.back);
    return grids[0].solution.front;
}
