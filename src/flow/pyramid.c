#include "flow/flow.h"

#include "base/image.h"
#include "base/maths.h"
#include "base/status.h"
#include "filter/filter.h"

/* Two patches across. */
enum { SHORTEST_COARSE_SIDE = 16 };

gpu_texture *flow_upload_frame(gpu *gpu, const char *label, const fsy_image *frame,
                               light_curve curve)
{
    gpu_texture *stored = filter_upload_encoded(gpu, label, frame, light_undivided(curve));
    bool is_over_black = curve.divides && frame->depth == FSY_F32 && frame->channels % 2 == 0;
    if (frame->channels == 3)
        return stored;
    gpu_texture *flat =
        gpu_acquire(gpu, label, frame->width, frame->height, gpu_format_for(frame->depth, 4));
    gpu_run(gpu, &(gpu_pass){.shader = "flow/flatten",
                             .inputs = {{"frame", stored}},
                             .uniforms = {{"channels", {frame->channels - is_over_black}}},
                             .target = flat});
    gpu_release(gpu, &stored);
    return flat;
}

static gpu_texture *halve(gpu *gpu, const gpu_texture *fine)
{
    gpu_texture *coarse = gpu_acquire(gpu, "flow grey", divide_up(fine->width, 2),
                                      divide_up(fine->height, 2), GPU_RGBA16F);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "flow/halve",
                     .inputs = {{"fine", fine, GPU_LINEAR}},
                     .target = coarse,
                 });
    return coarse;
}

static gpu_texture *differentiate(gpu *gpu, const gpu_texture *grey)
{
    gpu_texture *slopes = gpu_acquire(gpu, "flow slopes", grey->width, grey->height, GPU_RGBA16F);
    gpu_run(gpu,
            &(gpu_pass){.shader = "flow/slopes", .inputs = {{"grey", grey}}, .target = slopes});
    return slopes;
}

static bool can_halve(const gpu_texture *grey)
{
    return divide_up(min_int(grey->width, grey->height), 2) >= SHORTEST_COARSE_SIDE;
}

flow_pyramid flow_pyramid_create_from(gpu *gpu, const gpu_texture *frame, int finest_searched)
{
    flow_pyramid pyramid = {.level_count = 1};
    gpu_texture *grey = gpu_acquire(gpu, "flow grey", frame->width, frame->height, GPU_RGBA16F);
    gpu_run(gpu, &(gpu_pass){.shader = "flow/luma", .inputs = {{"frame", frame}}, .target = grey});
    pyramid.levels[0].grey = grey;
    while (pyramid.level_count < FLOW_MAX_LEVELS && can_halve(grey)) {
        grey = halve(gpu, grey);
        pyramid.levels[pyramid.level_count++].grey = grey;
    }
    for (int level = min_int(finest_searched, pyramid.level_count - 1); level < pyramid.level_count;
         level++)
        flow_pyramid_add_slopes(gpu, &pyramid, level);
    return pyramid;
}

flow_pyramid flow_pyramid_create(gpu *gpu, const gpu_texture *frame)
{
    return flow_pyramid_create_from(gpu, frame, 0);
}

void flow_pyramid_add_slopes(gpu *gpu, flow_pyramid *pyramid, int level)
{
    if (!pyramid->levels[level].slopes)
        pyramid->levels[level].slopes = differentiate(gpu, pyramid->levels[level].grey);
}

void flow_pyramid_release(gpu *gpu, flow_pyramid *pyramid)
{
    for (int level = 0; level < pyramid->level_count; level++) {
        gpu_release(gpu, &pyramid->levels[level].grey);
        gpu_release(gpu, &pyramid->levels[level].slopes);
    }
    pyramid->level_count = 0;
}
