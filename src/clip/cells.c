#include "clip/cells.h"

gpu_texture *clip_acquire_cells(const clip *clip, const char *label, int side)
{
    return gpu_acquire(clip->gpu, label, divide_up(clip->video.width, side),
                       divide_up(clip->video.height, side), GPU_RGBA32F);
}
