#include "synth/usage.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Use is counted in cells of 2 by 2 pixels at this many of the finest levels. */
#define LEVELS_WITH_CELLS 3
/* Cells grow until a node has no more than this many, so that time follows the target. */
#define MOST_CELLS_PER_NODE 16.0
/* The share of the old usage that an update keeps. A crowd must be priced sooner than a gap. */
#define KEPT_WHEN_FALLING 0.72
#define KEPT_WHEN_RISING 0.5

static double searching_nodes(const grid *grid)
{
    const synth_mask *wanted = &grid->synthesis->target->wanted;
    double nodes = (double)grid->width * grid->height;
    return wanted->texture ? fmax(nodes * wanted->marked_share, grid_taps(grid)) : nodes;
}

static double source_pixels_per_node(const grid *grid)
{
    const synth_mask *excluded = &grid->synthesis->source->example.excluded;
    double usable_share = excluded->texture ? 1.0 - excluded->marked_share : 1.0;
    return usable_share * grid->source->width * grid->source->height / searching_nodes(grid);
}

/* The triangle is the patch's box filter applied twice. */
static double triangle_peak(const grid *grid)
{
    return fmax(ldexp(grid->spec.patch_size, -grid->usage.shift), 1.0);
}

double usage_of_one_node(const grid *grid)
{
    double side = ldexp(triangle_peak(grid), grid->usage.shift);
    return source_pixels_per_node(grid) / (side * side);
}

void usage_open(grid *grid)
{
    usage_map *usage = &grid->usage;
    double pixels = (double)grid->source->width * grid->source->height;
    usage->shift = grid->spec.level < LEVELS_WITH_CELLS;
    while (ldexp(pixels, -2 * usage->shift) > MOST_CELLS_PER_NODE * searching_nodes(grid))
        usage->shift++;
    int width = side_at_level(grid->source->width, usage->shift);
    int height = side_at_level(grid->source->height, usage->shift);
    usage->use = gpu_acquire_pair(grid->gpu, "usage", width, height, GPU_R32F);
    usage->counts =
        gpu_acquire(grid->gpu, "usage counts", width, height, gpu_count_format(grid->gpu));
    usage->rows = gpu_acquire(grid->gpu, "usage rows", width, height, GPU_R32F);
    gpu_clear(grid->gpu, usage->use.front);
}

void usage_close(grid *grid)
{
    usage_map *usage = &grid->usage;
    gpu_release_pair(grid->gpu, &usage->use);
    gpu_release(grid->gpu, &usage->counts);
    gpu_release(grid->gpu, &usage->rows);
}

void usage_count_on_device(grid *grid)
{
    gpu_scatter(grid->gpu, grid->width, grid->height,
                &(gpu_pass){
                    .shader = "synth/usage_scatter",
                    .defines = grid->needed ? "#define TARGET_MASK" : "",
                    .inputs = {{"field", grid->field.front}, {"needed", grid->needed}},
                    .uniforms = {{"usage_shift", {grid->usage.shift}}},
                    .target = grid->usage.counts,
                });
}

/* Float counts are exact up to 2^24 a cell, where they stop, as blending does. */
static void count_cells(const uint32_t *cells, size_t node_count, void *counts, size_t cell_count,
                        bool as_floats)
{
    for (size_t i = 0; i < node_count; i++) {
        if (cells[i] >= cell_count)
            continue;
        if (as_floats)
            ((float *)counts)[cells[i]] += 1.0f;
        else
            ((uint32_t *)counts)[cells[i]]++;
    }
}

void usage_count_on_host(grid *grid)
{
    gpu *gpu = grid->gpu;
    gpu_texture *counts = grid->usage.counts;
    gpu_texture *cells = gpu_acquire(gpu, "usage cells", grid->width, grid->height, GPU_R32UI);
    grid_run(grid, &(gpu_pass){
                       .shader = "synth/usage_cells",
                       .uniforms = {{"cells_across", {counts->width}}},
                       .target = cells,
                   });
    size_t node_count = (size_t)grid->width * (size_t)grid->height;
    size_t cell_count = (size_t)counts->width * (size_t)counts->height;
    uint32_t *host_cells = malloc(node_count * sizeof *host_cells);
    void *host_counts = calloc(cell_count, sizeof(uint32_t));
    if (!host_cells || !host_counts) {
        gpu_fail(gpu, FSY_OUT_OF_MEMORY, "out of memory for counting usage");
    } else {
        gpu_read(gpu, cells, host_cells);
        if (gpu_status(gpu) == FSY_OK)
            count_cells(host_cells, node_count, host_counts, cell_count,
                        counts->format == GPU_R32F);
        gpu_write(gpu, counts, host_counts);
    }
    free(host_cells);
    free(host_counts);
    gpu_release(gpu, &cells);
}

static void blur(grid *grid, bool vertical)
{
    usage_map *usage = &grid->usage;
    double peak = triangle_peak(grid);
    int reach = (int)ceil(peak) - 1;
    double triangle_sum = peak + reach * (2.0 * peak - reach - 1);
    double count_to_use = vertical ? ldexp(source_pixels_per_node(grid), -2 * usage->shift) : 1.0;
    char defines[64];
    snprintf(defines, sizeof defines, "#define REACH %d\n%s", reach,
             vertical ? "#define VERTICAL" : "");
    gpu_run(grid->gpu,
            &(gpu_pass){
                .shader = "synth/usage_blur",
                .defines = defines,
                .inputs = {{"counts", vertical ? usage->rows : usage->counts},
                           {"previous", usage->use.front}},
                .uniforms = {{"last_cell", {usage->rows->width - 1, usage->rows->height - 1}},
                             {"peak", {peak}},
                             {"scale", {count_to_use / triangle_sum}},
                             {"kept",
                              {usage->has_history * KEPT_WHEN_FALLING,
                               usage->has_history * KEPT_WHEN_RISING}}},
                .target = vertical ? usage->use.back : usage->rows,
                .fetches = 2 * reach + 2,
            });
}

void usage_update(grid *grid)
{
    if (grid->spec.uniformity == 0.0f)
        return;
    if (gpu_device(grid->gpu)->is_software)
        usage_count_on_host(grid);
    else
        usage_count_on_device(grid);
    blur(grid, false);
    blur(grid, true);
    gpu_swap(&grid->usage.use);
    grid->usage.has_history = true;
}
