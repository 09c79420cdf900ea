#include "synth/usage.h"

#include "synth/difficulty.h"

#include <math.h>

/* Use is counted in cells of 2 by 2 pixels at this many of the finest levels. */
#define LEVELS_WITH_CELLS 3
/* Past this difficulty of fit, matches crowd so tightly that cells hide the peaks from patch 3. */
#define CROWDING_FIT 2.0
/* Cells grow until a node has no more than this many, so that time follows the target. */
#define MOST_CELLS_PER_NODE 16.0
/* The share of the old usage that an update keeps. A crowd must be priced sooner than a gap. */
#define KEPT_WHEN_FALLING 0.72
#define KEPT_WHEN_RISING 0.5
/* Nodes move all at once, so each is charged this share more than it brings, up to a limit. */
#define DAMPING 0.7
#define MOST_DAMPING 0.15
/* A blur of no more fetches than this is quicker in one pass than in two. */
#define MOST_FETCHES_AT_ONCE 4e5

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

static double triangle_sum(double peak)
{
    double reach = ceil(peak) - 1.0;
    return peak + reach * (2.0 * peak - reach - 1.0);
}

own_use usage_of_one_node(const grid *grid)
{
    int shift = grid->usage.shift;
    double peak = triangle_peak(grid);
    /* A match lies a quarter of a cell from its centre, on average. */
    double height = (peak - (shift > 0 ? 0.25 : 0.0)) / triangle_sum(peak);
    double use = ldexp(source_pixels_per_node(grid), -2 * shift) * height * height;
    return (own_use){use + fmin(DAMPING * use, MOST_DAMPING), ldexp(peak, shift)};
}

static bool needs_single_pixels(const grid *grid)
{
    const synthesis *synthesis = grid->synthesis;
    return grid->spec.patch_size == 3 && !grid->spec.in_blocks &&
           synthesis->layout.guide_channel_count > 0 &&
           difficulty_of_fit(synthesis->mean_energy, grid->spec.uniformity, 3) > CROWDING_FIT;
}

void usage_open(grid *grid)
{
    usage_map *usage = &grid->usage;
    double pixels = (double)grid->source->width * grid->source->height;
    usage->shift = grid->spec.level < LEVELS_WITH_CELLS && !needs_single_pixels(grid);
    while (ldexp(pixels, -2 * usage->shift) > MOST_CELLS_PER_NODE * searching_nodes(grid))
        usage->shift++;
    int width = side_at_level(grid->source->width, usage->shift);
    int height = side_at_level(grid->source->height, usage->shift);
    usage->use = gpu_acquire_pair(grid->gpu, "usage", width, height, GPU_R32F);
    gpu_format format = gpu_count_format(grid->gpu);
    usage->counts.front = gpu_acquire(grid->gpu, "usage counts", width, height, format);
    /* A pass costs a GPU more than a small grid's work does, so there the blur also clears. */
    if (!gpu_device(grid->gpu)->is_software)
        usage->counts.back = gpu_acquire(grid->gpu, "usage counts", width, height, format);
    gpu_clear(grid->gpu, usage->use.front);
}

void usage_close(grid *grid)
{
    usage_map *usage = &grid->usage;
    gpu_release_pair(grid->gpu, &usage->use);
    gpu_release_pair(grid->gpu, &usage->counts);
}

void usage_count(grid *grid, bool on_host)
{
    usage_map *usage = &grid->usage;
    gpu_scatter(
        grid->gpu, grid->width, grid->height,
        &(gpu_pass){
            .shader = "synth/usage_scatter",
            .defines = grid->needed ? "#define TARGET_MASK" : "",
            .inputs = {{"field", grid->field.front}, {"needed", grid->needed}},
            .uniforms = {{"usage_shift", {usage->shift}}},
            .target = usage->counts.front,
            .scatter = {.on_host = on_host, .is_clear = usage->counts.back && usage->has_history},
        });
}

static void blur(grid *grid)
{
    gpu *gpu = grid->gpu;
    usage_map *usage = &grid->usage;
    const gpu_texture *counts = usage->counts.front;
    double peak = triangle_peak(grid);
    int reach = (int)ceil(peak) - 1, side = 2 * reach + 1;
    double scale = ldexp(source_pixels_per_node(grid), -2 * usage->shift) / triangle_sum(peak);
    double fetches = (double)counts->width * counts->height * side * side;
    gpu_pass pass = {
        .shader = "synth/usage_blur",
        .inputs = {{"counts", counts}, {"previous", usage->use.front}},
        .uniforms = {{"reach", {reach, reach}},
                     {"scale", {scale / triangle_sum(peak)}},
                     {"kept",
                      {usage->has_history * KEPT_WHEN_FALLING,
                       usage->has_history * KEPT_WHEN_RISING}},
                     {"peak", {peak}}},
        .target = usage->use.back,
        .second_target = usage->counts.back,
        .fetches = side * side + 1,
    };
    gpu_texture *rows = NULL;
    if (reach > 1 && fetches > MOST_FETCHES_AT_ONCE) {
        rows = gpu_acquire_like(gpu, "usage rows", counts, GPU_R32F);
        pass.fetches = side + 1;
        gpu_pass across = pass;
        across.uniforms[0].value[1] = 0;
        across.uniforms[1].value[0] = 1.0 / (peak * peak);
        across.uniforms[2] = (gpu_uniform){"kept", {0}};
        across.target = rows;
        gpu_run(gpu, &across);
        pass.uniforms[0].value[0] = 0;
        pass.inputs[0].texture = rows;
        pass.defines = counts->format == rows->format ? "" : "#define FROM_ROWS";
    }
    gpu_run(gpu, &pass);
    gpu_release(gpu, &rows);
}

void usage_update(grid *grid)
{
    usage_map *usage = &grid->usage;
    if (grid->spec.uniformity == 0.0f)
        return;
    usage_count(grid, gpu_device(grid->gpu)->is_software);
    blur(grid);
    gpu_swap(&usage->use);
    if (usage->counts.back)
        gpu_swap(&usage->counts);
    usage->has_history = true;
}
