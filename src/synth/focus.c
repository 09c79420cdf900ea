#include "synth/focus.h"

#include <math.h>

#define GOLDEN_SHARE 0.618034
/* Passes go by tiles even while none rests, so that each needs only one program. */
#define WIDE_TILE 32

static void set_idle_tiles(grid *grid, gpu_tiles tiles)
{
    if (grid->active.width == grid->width && grid->active.height == grid->height)
        grid->resting = grid->unread = tiles;
}

void focus_widen(grid *grid, focus *focus)
{
    if (focus->record)
        gpu_clear(grid->gpu, grid->settled);
    focus_release(grid, focus);
    set_idle_tiles(grid, (gpu_tiles){grid->settled, WIDE_TILE});
}

void focus_narrow(grid *grid, focus *focus, double full_gain)
{
    gpu *gpu = grid->gpu;
    int across = grid->settled->width, down = grid->settled->height;
    gpu_texture *record = gpu_acquire(gpu, "tile record", across, down, GPU_RG32F);
    gpu_texture *settled = gpu_acquire(gpu, "settled tiles", across, down, GPU_R8);
    grid_run(grid, &(gpu_pass){
                       .shader = "synth/focus",
                       .inputs = {{"old_field", grid->field.back},
                                  {"record", focus->record ? focus->record : grid->settled}},
                       .uniforms = {{"has_record", {focus->record != NULL}},
                                    {"full_gain", {full_gain}},
                                    {"turn", {fmod(GOLDEN_SHARE * focus->updates++, 1.0)}}},
                       .target = record,
                       .second_target = settled,
                       .fetches = 2 * SETTLE_TILE * SETTLE_TILE,
                   });
    gpu_release(gpu, &grid->settled);
    gpu_release(gpu, &focus->record);
    grid->settled = settled;
    focus->record = record;
    /* A tile's first rest makes it the same in both fields, and only then may it be left alone. */
    set_idle_tiles(grid, (gpu_tiles){record, SETTLE_TILE});
}

void focus_release(grid *grid, focus *focus)
{
    gpu_release(grid->gpu, &focus->record);
}
