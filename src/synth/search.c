#include "synth/search.h"

#include "base/maths.h"
#include "synth/usage.h"

#include <float.h>
#include <math.h>

/* A node with up to the mean energy for its error takes the least samples. Few have much more, as
 * at the edges of a guide, but they hold most of what is left to gain, and good matches for them
 * are rare. A lookup table finds those, so with one the samples rise more slowly. */
#define LEAST_SAMPLES 3
#define SAMPLES_PER_MEAN_ENERGY 8
#define MOST_SAMPLES 12
#define SAMPLES_PER_MEAN_ENERGY_WITH_LOOKUP 2.0
#define MOST_SAMPLES_WITH_LOOKUP 16
/* Of the mean energy: a node with more error asks the table. */
#define LOOKUP_ERROR 0.5
/* Of the uniformity: with more error, two taps tell too little about a sample. */
#define FOUR_TAP_ERROR 9.0

/* A neighbour's match that lost once seldom wins later, though the vote and the usage change. */
#define PIXEL_RETRY_SHARE 0.35
/* In a dense crowd, all nodes would otherwise leave together for the next best patch. */
#define CROWDED_USE 6.0
#define CROWD_MARGIN 0.3

#define ENERGY_CELLS 32     /* a side */
#define ENERGY_CELL_NODES 8 /* a side, as in energy_sample.glsl */

sample_rule search_sample_rule(const grid *grid, bool looks_up)
{
    double mean_energy = grid->synthesis->mean_energy;
    double four_tap_error = FOUR_TAP_ERROR * grid->spec.uniformity;
    if (mean_energy <= 0.0)
        return (sample_rule){LEAST_SAMPLES, LEAST_SAMPLES, .four_tap_error = four_tap_error};
    double slope = looks_up ? SAMPLES_PER_MEAN_ENERGY_WITH_LOOKUP : SAMPLES_PER_MEAN_ENERGY;
    return (sample_rule){LEAST_SAMPLES, looks_up ? MOST_SAMPLES_WITH_LOOKUP : MOST_SAMPLES,
                         LEAST_SAMPLES - (looks_up ? LOOKUP_ERROR : 1.0) * slope,
                         slope / mean_energy, four_tap_error};
}

move_rule search_move_rule(const grid *grid)
{
    double mean_energy = grid->synthesis->mean_energy;
    if (!grid->adapts)
        return (move_rule){FLT_MAX};
    return (move_rule){mean_energy > 0.0 ? mean_energy : FLT_MAX,
                       grid->spec.in_blocks ? 1.0 : PIXEL_RETRY_SHARE, CROWDED_USE, CROWD_MARGIN};
}

gpu_texture *search_jumps(grid *grid, const lookup *lookup, uint32_t seed)
{
    static const int probes[4][2] = {{1, -1}, {1, 0}, {1, 1}, {0, 1}};
    const int *probe = probes[seed >> 30];
    sample_rule rule = search_sample_rule(grid, lookup);
    gpu_texture *jumps = gpu_acquire(grid->gpu, "jumps", grid->width, grid->height, GPU_R32UI);
    double lookup_error = lookup && lookup->error > 0.0 ? LOOKUP_ERROR * lookup->error : FLT_MAX;
    int longer_side = max_int(grid->source->width, grid->source->height);
    grid_run_search(
        grid,
        &(gpu_pass){
            .shader = "synth/random_search",
            .defines = lookup ? "#define LOOKUP" : "",
            .inputs = {{"table", lookup ? lookup->table : NULL}},
            .uniforms = {{"seed", {seed}},
                         {"octaves", {log2(longer_side)}},
                         {"samples", {rule.least, rule.most, rule.at_no_error, rule.per_error}},
                         {"probe", {probe[0], probe[1]}},
                         {"high_errors", {lookup_error, rule.four_tap_error}},
                         {"table_seed", {lookup ? lookup->seed : 0}},
                         {"projection", .array = lookup ? lookup->projection : NULL}},
            .target = jumps,
            .part = grid->active,
            .idle = {grid->resting.marks ? grid->settled : NULL, grid->resting.side},
            .fetches = (lookup ? 7 : 3) * (int)rule.most,
        });
    return jumps;
}

void search_propagate(grid *grid, const gpu_texture *jumps, int stride, uint32_t seed)
{
    move_rule rule = search_move_rule(grid);
    own_use own = usage_of_one_node(grid);
    double coherence = grid->synthesis->settings->levels[grid->spec.level].coherence;
    /* A search without jumps shares the program, so it needs a texture to ignore. */
    gpu_texture *ignored =
        jumps ? NULL : gpu_acquire(grid->gpu, "jumps", grid->width, grid->height, GPU_R32UI);
    grid_run_search(grid, &(gpu_pass){
                              .shader = "synth/propagate",
                              .defines = coherence > 0 ? "#define COHERENCE" : "",
                              .inputs = {{"jumps", jumps ? jumps : ignored},
                                         {"usage", grid->usage.use.front, GPU_LINEAR}},
                              .uniforms = {{"seed", {seed}},
                                           {"stride", {stride}},
                                           {"nudging", {rule.nudge_error, rule.retry_share}},
                                           {"crowding", {rule.crowded_use, rule.crowd_margin}},
                                           {"coherence", {coherence}},
                                           {"has_jumps", {jumps != NULL}},
                                           {"own_use", {own.amount, own.reach}}},
                              .target = grid->field.back,
                              .part = grid->active,
                              .idle = grid->resting,
                              .fetches = 6 * grid_taps(grid) + 10,
                          });
    gpu_release(grid->gpu, &ignored);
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
    /* A shader warm-up reads nothing, and needs some energy to reach all the passes. */
    float sums[ENERGY_CELLS * ENERGY_CELLS] = {1.0f};
    gpu_read(grid->gpu, cells, sums);
    gpu_release(grid->gpu, &cells);
    double total = 0.0;
    for (int i = 0; i < COUNT_OF(sums); i++)
        total += sums[i];
    return total / (samples * samples);
}
