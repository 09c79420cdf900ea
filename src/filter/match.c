/* Histogram matching that stays on the device: count, total, pair the ranks, look up. */
#include "base/maths.h"
#include "filter/filter.h"

/* As in bins.glsl and running_total.glsl. */
#define BIN_ROW 256
#define BIN_COUNT (BIN_ROW * BIN_ROW)
#define BINS_A_STEP 16

/* Floats count exactly up to here, so a larger picture is sampled on a grid. */
#define MOST_COUNTED (1 << 24)

static gpu_texture *count_values(gpu *gpu, filter_population population)
{
    int spacing = 0, width, height;
    do {
        spacing++;
        width = divide_up(population.texture->width, spacing);
        height = divide_up(population.texture->height, spacing);
    } while (width * height > MOST_COUNTED);

    gpu_texture *counts = gpu_acquire(gpu, "histogram", BIN_ROW, BIN_ROW * population.channels,
                                      gpu_count_format(gpu));
    gpu_scatter(gpu, width * population.channels, height,
                &(gpu_pass){
                    .shader = "filter/count",
                    .inputs = {{"source", population.texture}},
                    .uniforms = {{"channels", {population.channels}},
                                 {"spacing", {spacing}},
                                 {"alpha", {population.alpha}},
                                 {"reach", {population.reach}}},
                    .target = counts,
                });
    return counts;
}

/* For each bin, how many values lie in it or below. */
static gpu_texture *total_values(gpu *gpu, filter_population population)
{
    gpu_texture *counts = count_values(gpu, population);
    gpu_pair totals = gpu_acquire_pair(gpu, "running totals", BIN_ROW, BIN_ROW, GPU_RGBA32F);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "filter/gather_counts",
                     .inputs = {{"counts", counts}},
                     .uniforms = {{"channels", {population.channels}}},
                     .target = totals.front,
                 });
    gpu_release(gpu, &counts);
    for (int stride = 1; stride < BIN_COUNT; stride *= BINS_A_STEP) {
        gpu_run(gpu, &(gpu_pass){
                         .shader = "filter/running_total",
                         .inputs = {{"totals", totals.front}},
                         .uniforms = {{"stride", {stride}}},
                         .target = totals.back,
                     });
        gpu_swap(&totals);
    }
    gpu_release(gpu, &totals.back);
    return totals.front;
}

void filter_match(gpu *gpu, filter_population source, filter_population reference,
                  gpu_texture *target)
{
    gpu_texture *source_totals = total_values(gpu, source);
    gpu_texture *reference_totals = total_values(gpu, reference);
    gpu_texture *table = gpu_acquire(gpu, "matched values", BIN_ROW, BIN_ROW, GPU_RGBA32F);
    gpu_run(
        gpu,
        &(gpu_pass){
            .shader = "filter/match_ranks",
            .inputs = {{"source_totals", source_totals}, {"reference_totals", reference_totals}},
            .uniforms = {{"source_reach", {source.reach}}, {"reference_reach", {reference.reach}}},
            .target = table,
        });
    gpu_run(gpu, &(gpu_pass){
                     .shader = "filter/look_up",
                     .inputs = {{"source", source.texture}, {"table", table}},
                     .uniforms = {{"channels", {source.channels}}, {"reach", {source.reach}}},
                     .target = target,
                 });
    gpu_release(gpu, &source_totals);
    gpu_release(gpu, &reference_totals);
    gpu_release(gpu, &table);
}
