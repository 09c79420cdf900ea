/* The state of the search on one grid: a level's pixels, or one pixel of each 2 by 2 block.
 * The host's side of shaders/synth/grid.glsl. */
#ifndef SYNTH_GRID_H
#define SYNTH_GRID_H

#include "synth/metric.h"
#include "synth/source.h"

#define SETTLE_TILE 4 /* nodes a side, as in resting.glsl */

/* What all the grids of one run share. */
typedef struct synthesis {
    gpu *gpu;
    synth_source *source;
    const synth_target *target;
    const synth_settings *settings;
    feature_layout layout;
    pyramid features, wanted, initial[SYNTH_STYLE_PLANES];
    uint32_t passes;    /* that drew random numbers so far */
    double mean_energy; /* at the last check on any grid; 0 before the first */
} synthesis;

synthesis synthesis_begin(gpu *gpu, synth_source *source, const synth_target *target,
                          const synth_settings *settings);
void synthesis_end(synthesis *synthesis);
uint32_t synthesis_next_seed(synthesis *synthesis);

typedef struct grid_spec {
    int level;
    bool in_blocks;
    int patch_size;
    float uniformity;
    float style_share; /* scales the style's weights */
    float trust;       /* scales them again at the marked pixels of a target mask */
} grid_spec;

/* How much each part of the source is used, in cells of 2^shift pixels a side. */
typedef struct usage_map {
    int shift;
    gpu_pair use;
    gpu_pair counts; /* the back, if any, is cleared for the next count */
    bool has_history;
} usage_map;

typedef struct grid {
    gpu *gpu;
    synthesis *synthesis;
    grid_spec spec;
    int node_shift;    /* log2 of the spacing of nodes, in full-size pixels */
    int target_shift;  /* the same in texels of the target's textures */
    int width, height; /* in nodes */
    int radius;        /* of a patch, in nodes */
    int margin;        /* between any match and the source's border, in the level's pixels */
    rect active;       /* the nodes that a pass must cover */
    gpu_tiles resting, unread; /* that searches and votes may leave alone */
    double difficulty;         /* from 1; see difficulty.h */
    bool adapts;               /* its rounds follow the difficulty */
    int style_planes;
    const gpu_texture *source, *target, *marked;
    gpu_texture *barred, *needed, *settled;
    gpu_texture *unread_tiles; /* with open levels */
    gpu_pair field;
    gpu_texture *image[SYNTH_STYLE_PLANES];
    usage_map usage;
    float weights[MAX_METRIC_WEIGHTS];
    text shape_defines, error_defines;
} grid;

/* Whether a source of this level has room for the wider reach of a block's patch. */
bool grid_fits_blocks(synthesis *synthesis, int level);

grid grid_open(synthesis *synthesis, grid_spec spec);
void grid_close(grid *grid);

/* Runs a pass with the grid's defines, masks and bounds added to its own. The second also adds
 * all that error.glsl and usage.glsl read, and so does the third, which is a scatter of `items`. */
void grid_run_at(const grid *grid, const char *file, int line, bool measures, rect items,
                 gpu_pass *pass);
#define grid_run(grid, ...) grid_run_at(grid, __FILE__, __LINE__, false, (rect){0}, __VA_ARGS__)
#define grid_run_search(grid, ...)                                                                 \
    grid_run_at(grid, __FILE__, __LINE__, true, (rect){0}, __VA_ARGS__)
#define grid_scatter(grid, ...) grid_run_at(grid, __FILE__, __LINE__, true, __VA_ARGS__)

static inline int grid_taps(const grid *grid)
{
    return (2 * grid->radius + 1) * (2 * grid->radius + 1);
}

#endif
