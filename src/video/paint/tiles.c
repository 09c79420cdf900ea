#include "video/paint/tiles.h"

static gpu_texture *acquire(gpu *gpu, const char *label, const gpu_texture *finer, int side)
{
    return gpu_acquire(gpu, label, divide_up(finer->width, side), divide_up(finer->height, side),
                       GPU_R8);
}

static gpu_texture *find_all_resting(gpu *gpu, const char *label, const gpu_texture *resting,
                                     int side, int reach)
{
    gpu_texture *found = acquire(gpu, label, resting, side);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/all_rest",
                             .inputs = {{"resting", resting}},
                             .uniforms = {{"side", {side}}, {"reach", {reach}}},
                             .target = found});
    return found;
}

paint_tiles paint_find_tiles(gpu *gpu, const gpu_texture *places, int patch_size, bool reads_all)
{
    paint_tiles tiles = {{acquire(gpu, "resting tiles", places, PAINT_TILE)}};
    gpu_run(gpu, &(gpu_pass){.shader = "paint/rest",
                             .inputs = {{"places", places}},
                             .target = tiles.resting[0]});
    tiles.resting[1] = find_all_resting(gpu, "resting tiles", tiles.resting[0], 2, 0);
    for (int blocks = 0; blocks < 2; blocks++) {
        /* A block's patch may reach a node further. */
        int reach = divide_up(patch_size / 2 + blocks, PAINT_TILE << blocks);
        tiles.unread[blocks] =
            find_all_resting(gpu, "unread tiles", tiles.resting[blocks], 1, reach);
        if (reads_all)
            gpu_clear(gpu, tiles.unread[blocks]);
    }
    return tiles;
}

void paint_tiles_release(gpu *gpu, paint_tiles *tiles)
{
    for (int blocks = 0; blocks < 2; blocks++) {
        gpu_release(gpu, &tiles->resting[blocks]);
        gpu_release(gpu, &tiles->unread[blocks]);
    }
}
