#include "flow/flow.h"

#include "base/maths.h"
#include "filter/push_pull.h"

/* Two patches across. */
enum { SHORTEST_COARSE_SIDE = 16 };

static gpu_texture *acquire_half(gpu *gpu, const gpu_texture *fine)
{
    return gpu_acquire(gpu, "flow grey", divide_up(fine->width, 2), divide_up(fine->height, 2),
                       GPU_RGBA16F);
}

static gpu_texture *coarsen(gpu *gpu, const gpu_texture *fine)
{
    gpu_texture *coarse = acquire_half(gpu, fine);
    gpu_run(gpu, &(gpu_pass){.shader = "flow/coarsen",
                             .inputs = {{"fine", fine, GPU_LINEAR}},
                             .target = coarse});
    return coarse;
}

static gpu_texture *halve_frame(gpu *gpu, const gpu_texture *frame)
{
    gpu_texture *grey = acquire_half(gpu, frame);
    gpu_run(gpu, &(gpu_pass){.shader = "flow/halve",
                             .inputs = {{"frame", frame, GPU_LINEAR}},
                             .target = grey});
    return grey;
}

static gpu_texture *differentiate(gpu *gpu, const gpu_texture *grey)
{
    gpu_texture *gradients = gpu_acquire_like(gpu, "flow gradients", grey, GPU_RGBA16F);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "flow/gradients", .inputs = {{"grey", grey}}, .target = gradients});
    return gradients;
}

static int count_levels(const gpu_texture *frame)
{
    int count = 1, side = min_int(frame->width, frame->height);
    while (count < FLOW_MAX_LEVELS && (side = divide_up(side, 2)) >= SHORTEST_COARSE_SIDE)
        count++;
    return count;
}

static void halve_down_to(gpu *gpu, flow_pyramid *pyramid, int built, int level)
{
    for (flow_level *next = &pyramid->levels[built + 1]; next <= &pyramid->levels[level]; next++)
        if (!next->grey)
            next->grey = filter_halved(gpu, "flow grey", next[-1].grey, FILTER_BINOMIAL);
}

flow_pyramid flow_pyramid_begin(gpu *gpu, const gpu_texture *frame, int finest)
{
    flow_pyramid pyramid = {count_levels(frame)};
    pyramid.finest = min_int(finest, pyramid.level_count - 1);
    if (pyramid.finest == 0) {
        pyramid.levels[0].grey = gpu_acquire_like(gpu, "flow grey", frame, GPU_RGBA16F);
        gpu_run(gpu, &(gpu_pass){.shader = "flow/luma",
                                 .inputs = {{"frame", frame}},
                                 .target = pyramid.levels[0].grey});
    }
    /* From the frame even where there is a level 0, so that the flow is the same either way. */
    if (pyramid.level_count > 1)
        pyramid.levels[1].grey = halve_frame(gpu, frame);
    halve_down_to(gpu, &pyramid, 1, pyramid.finest);
    for (int level = 1; level < pyramid.finest; level++)
        gpu_release(gpu, &pyramid.levels[level].grey);
    return pyramid;
}

void flow_pyramid_add_level(gpu *gpu, flow_pyramid *pyramid, int level)
{
    halve_down_to(gpu, pyramid, pyramid->finest, level);
    flow_level *own = &pyramid->levels[level];
    if (own->grey && !own->gradients)
        own->gradients = differentiate(gpu, own->grey);
}

static void release_levels(gpu *gpu, flow_level *levels, int count)
{
    for (int level = 0; level < count; level++) {
        gpu_release(gpu, &levels[level].grey);
        gpu_release(gpu, &levels[level].gradients);
    }
}

void flow_pyramid_finish(gpu *gpu, flow_pyramid *pyramid, int level)
{
    if (level >= pyramid->level_count)
        return;
    flow_pyramid_add_level(gpu, pyramid, level);
    if (level != pyramid->searched)
        release_levels(gpu, pyramid->smooth, pyramid->level_count);
    pyramid->searched = level;
    const gpu_texture *finer = pyramid->levels[level].grey;
    while (++level < pyramid->level_count && !pyramid->smooth[level].grey) {
        flow_level *next = &pyramid->smooth[level];
        finer = next->grey = coarsen(gpu, finer);
        next->gradients = differentiate(gpu, next->grey);
    }
}

flow_pyramid flow_pyramid_create(gpu *gpu, const gpu_texture *frame, int finest)
{
    flow_pyramid pyramid = flow_pyramid_begin(gpu, frame, finest);
    for (int level = pyramid.finest; level < pyramid.level_count; level++)
        flow_pyramid_add_level(gpu, &pyramid, level);
    return pyramid;
}

void flow_pyramid_release(gpu *gpu, flow_pyramid *pyramid)
{
    release_levels(gpu, pyramid->levels, pyramid->level_count);
    release_levels(gpu, pyramid->smooth, pyramid->level_count);
    pyramid->level_count = 0;
}
