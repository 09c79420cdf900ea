/* Which tiles of a frame's nodes are searched, and which of them a search reads. */
#ifndef VIDEO_PAINT_TILES_H
#define VIDEO_PAINT_TILES_H

#include "gpu/gpu.h"

#define PAINT_TILE 4 /* nodes a side; or blocks, of 2 by 2 nodes */

/* For nodes and for blocks, as in synth_target. */
typedef struct paint_tiles {
    gpu_texture *resting[2], *unread[2];
} paint_tiles;

/* `places` is from shaders/paint/start.glsl. With `reads_all`, no tile counts as unread. */
paint_tiles paint_find_tiles(gpu *gpu, const gpu_texture *places, int patch_size, bool reads_all);
void paint_tiles_release(gpu *gpu, paint_tiles *tiles);

/* Of the nodes whose guides no search reads. */
static inline gpu_tiles paint_unread_nodes(const paint_tiles *tiles)
{
    return (gpu_tiles){tiles->unread[1], 2 * PAINT_TILE};
}

#endif
