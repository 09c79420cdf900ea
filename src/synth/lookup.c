#include "synth/lookup.h"

#include "base/hash.h"

#include <math.h>

#define TABLE_SIDE 256 /* as in lookup.glsl */
#define SAMPLES_ACROSS 256
#define SAMPLES_PER_NODE 0.3
#define MOST_SAMPLES (4 * TABLE_SIDE * TABLE_SIDE)
/* A step of the key, against the difference at each tap that the error stands for. It is drawn
 * anew for each table, so that nodes of different errors all get their turn. */
#define LEAST_STEP 1.4
#define STEP_OCTAVES 2.0

/* From 0 to 1. */
static double draw(uint32_t seed, int index)
{
    const uint32_t state[] = {(uint32_t)index, seed};
    uint64_t hash = hash_bytes(HASH_START, state, sizeof state);
    return (double)(hash * 0x9e3779b97f4a7c15u >> 40) / (1 << 24);
}

/* The square of a projected difference is, on average, that tap's error. */
static void draw_projection(const grid *grid, lookup *lookup)
{
    const synthesis *synthesis = grid->synthesis;
    const feature_layout *layout = &synthesis->layout;
    double step = LEAST_STEP * sqrt(lookup->error) / grid->spec.patch_size *
                  exp2(STEP_OCTAVES * draw(lookup->seed, -1));
    for (int i = 0; i < layout->guide_channel_count; i++) {
        double direction = sqrt(3.0) * (2.0 * draw(lookup->seed, i) - 1.0);
        double levels = 255.0 / channel_full_scale(&layout->channels[i]);
        lookup->projection[layout->channels[i].offset] =
            (float)(direction * sqrtf(synthesis->settings->guide_weights[i]) * levels / step);
    }
}

lookup lookup_acquire(gpu *gpu)
{
    return (lookup){
        gpu_acquire(gpu, "lookup table", TABLE_SIDE, TABLE_SIDE, gpu_count_format(gpu))};
}

void lookup_fill(grid *grid, lookup *lookup, double error, uint32_t seed, bool on_host)
{
    lookup->error = error;
    lookup->seed = seed;
    draw_projection(grid, lookup);
    /* Their time follows the search's. */
    int most = (int)fmin((double)grid->source->width * grid->source->height, MOST_SAMPLES);
    double nodes = (double)grid->active.width * grid->active.height;
    double wanted = ceil(SAMPLES_PER_NODE * nodes * sqrt(grid->difficulty));
    int samples = (int)fmin(wanted, most);
    grid_scatter(grid, (rect){0, 0, SAMPLES_ACROSS, divide_up(samples, SAMPLES_ACROSS)},
                 &(gpu_pass){
                     .shader = "synth/lookup_scatter",
                     .uniforms = {{"table_seed", {seed}},
                                  {"projection", .array = lookup->projection},
                                  {"samples_across", {SAMPLES_ACROSS}}},
                     .target = lookup->table,
                     .scatter = {.keeps_last = true,
                                 .on_host = on_host,
                                 .most_rows = divide_up(most, SAMPLES_ACROSS)},
                 });
}
