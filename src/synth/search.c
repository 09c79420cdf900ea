#include "synth/search.h"

#include "base/maths.h"
#include "synth/usage.h"

#include <float.h>
#include <math.h>

#define TEXT_OF(value) #value
#define DEFINE(name, value) "#define " #name " " TEXT_OF(value) "\n"

#define ENERGY_CELLS 32     /* a side */
#define ENERGY_CELL_NODES 8 /* a side, as in energy_sample.glsl */

gpu_texture *search_jumps(grid *grid, uint32_t seed)
{
    static const int probes[4][2] = {{1, -1}, {1, 0}, {1, 1}, {0, 1}};
    const int *probe = probes[seed >> 30];
    double mean_energy = grid->synthesis->mean_energy;
    double hard_error = mean_energy > 0.0 ? SEARCH_HARD_RATIO * mean_energy : FLT_MAX;
    gpu_texture *jumps = gpu_acquire(grid->gpu, "jumps", grid->width, grid->height, GPU_R32UI);
    int longer_side = max_int(grid->source->width, grid->source->height);
    grid_run_search(grid, &(gpu_pass){
                              .shader = "synth/random_search",
                              .defines = DEFINE(SAMPLES, SEARCH_SAMPLES)
                                  DEFINE(HARD_SAMPLES, SEARCH_HARD_SAMPLES),
                              .uniforms = {{"seed", {seed}},
                                           {"octaves", {log2(longer_side)}},
                                           {"hard_error", {hard_error}},
                                           {"probe", {probe[0], probe[1]}}},
                              .target = jumps,
                              .part = grid->active,
                              .fetches = 3 * SEARCH_HARD_SAMPLES,
                          });
    return jumps;
}

void search_propagate(grid *grid, const gpu_texture *jumps, int stride, uint32_t seed)
{
    grid_run_search(grid, &(gpu_pass){
                              .shader = "synth/propagate",
                              .defines = jumps ? "#define JUMPS" : "",
                              .inputs = {{"jumps", jumps}},
                              .uniforms = {{"seed", {seed}},
                                           {"stride", {stride}},
                                           {"own_use", {usage_of_one_node(grid)}}},
                              .target = grid->field.back,
                              .part = grid->active,
                              .fetches = 6 * grid_taps(grid) + 10,
                          });
    gpu_swap(&grid->field);
}

void search_measure(grid *grid)
{
    grid_run_search(grid, &(gpu_pass){
                              .shader = "synth/measure",
                              .target = grid->field.back,
                              .part = grid->active,
                              .fetches = 3 * grid_taps(grid),
                          });
    gpu_swap(&grid->field);
}

double search_energy(grid *grid)
{
    gpu_texture *cells = gpu_acquire(grid->gpu, "energy", ENERGY_CELLS, ENERGY_CELLS, GPU_R32F);
    rect active = grid->active;
    double samples = ENERGY_CELLS * ENERGY_CELL_NODES;
    gpu_run(grid->gpu,
            &(gpu_pass){
                .shader = "synth/energy_sample",
                .inputs = {{"field", grid->field.front}},
                .uniforms = {{"corner", {active.x, active.y}},
                             {"spacing", {active.width / samples, active.height / samples}}},
                .target = cells,
            });
    float sums[ENERGY_CELLS * ENERGY_CELLS] = {0};
    gpu_read(grid->gpu, cells, sums);
    gpu_release(grid->gpu, &cells);
    double total = 0.0;
    for (int i = 0; i < COUNT_OF(sums); i++)
        total += sums[i];
    return total / (samples * samples);
}
