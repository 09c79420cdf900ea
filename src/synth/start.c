#include "synth/start.h"

#include "base/maths.h"

/* With nothing to match, a start from single pixels would vote to flat grey and stay there. So it
 * is quilted from blocks of one or two patches. Where the source is fewer than this many blocks
 * wide, nearly every block would hold its middle, and show it over and over. */
#define LEAST_BLOCKS_ACROSS 4
#define QUILT_FETCHES 20000

gpu_texture *grid_quilt(grid *grid, int block_side, uint32_t seed)
{
    int across = divide_up(grid->width, block_side), down = divide_up(grid->height, block_side);
    gpu_pair blocks = gpu_acquire_pair(grid->gpu, "quilt", across, down, GPU_RG32F);
    for (int diagonal = 0; diagonal < across + down - 1; diagonal++) {
        grid_run_search(grid, &(gpu_pass){
                                  .shader = "synth/quilt",
                                  .inputs = {{"blocks", blocks.front}},
                                  .uniforms = {{"seed", {seed}},
                                               {"diagonal", {diagonal}},
                                               {"block_side", {block_side}}},
                                  .target = blocks.back,
                                  .fetches = divide_up(QUILT_FETCHES, across),
                              });
        gpu_swap(&blocks);
    }
    gpu_release(grid->gpu, &blocks.back);
    return blocks.front;
}

void grid_start_field(grid *grid, const gpu_texture *old, int old_node_shift, int old_level)
{
    const synth_settings *settings = grid->synthesis->settings;
    int level = grid->spec.level, patch_size = grid->spec.patch_size;
    int source_side = min_int(grid->source->width, grid->source->height);
    int block_side = clamp_int(source_side / LEAST_BLOCKS_ACROSS, patch_size, 2 * patch_size);
    uint32_t seed = synthesis_next_seed(grid->synthesis);
    bool is_free = !old && !grid->target && !grid->marked;
    gpu_texture *blocks = is_free ? grid_quilt(grid, block_side, seed) : NULL;
    /* Passes leave the rest of the field alone, so there both textures need their start. */
    bool is_partial = grid->active.width < grid->width || grid->active.height < grid->height ||
                      grid->resting.marks;
    for (int back = 0; back <= is_partial; back++)
        grid_run(
            grid,
            &(gpu_pass){
                .shader = old ? "synth/field_upscale" : "synth/field_init",
                .defines = blocks ? "#define QUILTED" : "",
                .inputs = {{"old_field", old},
                           {"blocks", blocks},
                           {"start_field", grid->synthesis->target->start_field}},
                .uniforms = {{"shifts", {grid->node_shift, level}},
                             {"old_shifts", {old_node_shift, old_level}},
                             {"safe_match", {settings->safe_x >> level, settings->safe_y >> level}},
                             {"has_errors", {old != grid->synthesis->target->start_field}},
                             {"block_side", {block_side}},
                             {"seed", {seed}}},
                .target = back ? grid->field.back : grid->field.front,
            });
    gpu_release(grid->gpu, &blocks);
}
