#include "synth/vote.h"

void vote(grid *grid, fsy_vote mode, bool is_sparse)
{
    gpu *gpu = grid->gpu;
    synthesis *synthesis = grid->synthesis;
    synth_source *source = synthesis->source;
    int channels = source->example.style[0].channels + source->example.style[1].channels;
    int values = grid->spec.patch_size * grid->spec.patch_size * channels;
    int level = averaged_level(source, grid->spec.level);
    for (int i = 0; i < grid->style_planes; i++)
        grid_run(grid,
                 &(gpu_pass){
                     .shader = "synth/vote",
                     .defines = mode == FSY_VOTE_WEIGHTED ? "#define WEIGHTED" : "",
                     .inputs = {{"style", pyramid_level(gpu, &source->style[i], level)},
                                {"initial", pyramid_level(gpu, &synthesis->initial[i], level)}},
                     .uniforms = {{"voter_stride", {1 + is_sparse}},
                                  {"error_scale", {1.0 / values}},
                                  {"is_8_bit", {source->example.style[i].depth == FSY_U8}},
                                  {"shifts", {grid->node_shift - level, grid->spec.level - level}}},
                     .target = grid->image[i],
                     .part = gpu_is_observed(gpu) ? (rect){0} : grid->active,
                     .idle = grid->unread,
                     .fetches = 2 * grid_taps(grid),
                 });
}

void snapshot_take(grid *grid, snapshot *snapshot)
{
    snapshot_release(grid, snapshot);
    for (int i = 0; i < grid->style_planes; i++) {
        snapshot->image[i] = grid->image[i];
        grid->image[i] =
            gpu_acquire(grid->gpu, "result", grid->width, grid->height, snapshot->image[i]->format);
    }
}

void snapshot_release(grid *grid, snapshot *snapshot)
{
    for (int i = 0; i < SYNTH_STYLE_PLANES; i++)
        gpu_release(grid->gpu, &snapshot->image[i]);
}

void settle(grid *grid, const snapshot *before, float threshold)
{
    /* Whole grey levels are inexact as floats, so the limit lies just below one. */
    double limit = (threshold - 0.001) / 255.0;
    rect nodes = grid->active;
    rect tiles = {nodes.x / SETTLE_TILE, nodes.y / SETTLE_TILE,
                  divide_up(nodes.x % SETTLE_TILE + nodes.width, SETTLE_TILE),
                  divide_up(nodes.y % SETTLE_TILE + nodes.height, SETTLE_TILE)};
    int side = SETTLE_TILE + 2 * grid->radius;
    grid_run(grid, &(gpu_pass){
                       .shader = "synth/settle",
                       .inputs = {{"before", before->image[0]},
                                  {"after", grid->image[0]},
                                  {"before_high", before->image[1]},
                                  {"after_high", grid->image[1]}},
                       .uniforms = {{"threshold", {limit}}},
                       .target = grid->settled,
                       .part = tiles,
                       .fetches = 2 * side * side * grid->style_planes,
                   });
}
