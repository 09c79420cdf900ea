#include "clip/motion.h"

#include "clip/cache.h"

#define FLOW_STEP (1.0f / 64) /* pixels of the frame */
#define LUMA_STEP 0.5f
#define DROPPED 0x1p20f

static gpu_texture *import_flow(const clip *clip, int from, int to, int step)
{
    fsy_image image;
    fsy_request request = {FSY_INPUT_FLOW, from, .to_frame = to, .step = step};
    if (!clip->video.has_flow || !clip_borrow(clip, request, &image))
        return NULL;
    gpu_texture *stored = gpu_upload(clip->gpu, "imported flow", &image, 0);
    if (image.width == clip->video.width && image.height == clip->video.height)
        return stored;
    gpu_texture *fitted = clip_acquire(clip, "imported flow", GPU_RG32F);
    gpu_run(clip->gpu, &(gpu_pass){.shader = "clip/resize_flow",
                                   .inputs = {{"flow", stored, GPU_LINEAR}},
                                   .uniforms = {{"size", {fitted->width, fitted->height}}},
                                   .target = fitted});
    gpu_release(clip->gpu, &stored);
    return fitted;
}

/* Each direction is an entry of its own, so that walks either way share them. It holds the flow as
 * it was searched, which each method enlarges as far as it needs. */
static clip_entry entry_of(const clip *clip, const clip_frame *from, const clip_frame *to,
                           int level, gpu_texture **flow)
{
    float step = FLOW_STEP / (float)(1 << level);
    return (clip_entry){clip_cache_key(clip, FLOW_REVISION, from->hash, to->hash),
                        {{flow, {step, step, LUMA_STEP, DROPPED}}}};
}

static clip_motion estimate(const clip *clip, clip_frame *frame, clip_frame *previous,
                            bool only_flow)
{
    gpu *gpu = clip->gpu;
    flow_settings settings =
        flow_plan_clip(clip->params.preset, clip->video.width, clip->video.height);
    int level = flow_searched_level(&frame->pyramid, &settings);
    flow_pyramid_finish(gpu, &frame->pyramid, level);
    flow_pyramid_finish(gpu, &previous->pyramid, level);
    clip_motion motion = {flow_acquire(gpu, &frame->pyramid, level),
                          flow_acquire(gpu, &frame->pyramid, level), NULL, frame->pyramid.finest};
    clip_entry back = entry_of(clip, frame, previous, level, &motion.flow);
    clip_entry onward = entry_of(clip, previous, frame, level, &motion.onward);
    if (!clip_cache_fetch(clip, &back) || (!only_flow && !clip_cache_fetch(clip, &onward))) {
        clip_motion_release(gpu, &motion);
        flow_pair flow = flow_search_both(gpu, &previous->pyramid, &frame->pyramid, &settings);
        motion.flow = flow.backward;
        motion.onward = flow.forward;
        clip_cache_store(clip, &back);
        if (!only_flow || onward.key)
            clip_cache_store(clip, &onward);
    }
    flow_enlarge(gpu, &frame->pyramid, &previous->pyramid, level, &motion.flow);
    if (!only_flow)
        flow_enlarge(gpu, &previous->pyramid, &frame->pyramid, level, &motion.onward);
    return motion;
}

clip_motion clip_find_motion(const clip *clip, clip_frame *frame, clip_frame *previous,
                             bool only_flow)
{
    gpu *gpu = clip->gpu;
    if (gpu_status(gpu) != FSY_OK)
        return (clip_motion){0};
    int step = frame->number - previous->number;
    clip_motion motion = {.onward = import_flow(clip, previous->number, frame->number, step)};
    motion.flow = import_flow(clip, frame->number, previous->number, step);
    if (!motion.onward && !motion.flow)
        motion = estimate(clip, frame, previous, only_flow);
    else if (!motion.onward)
        motion.onward = flow_invert(gpu, motion.flow);
    else if (!motion.flow)
        motion.flow = flow_invert(gpu, motion.onward);
    if (only_flow)
        gpu_release(gpu, &motion.onward);
    else if (gpu_status(gpu) == FSY_OK)
        motion.occlusion = flow_occlusion(gpu, motion.flow, motion.onward, motion.level);
    return motion;
}

void clip_pack_motion(gpu *gpu, const clip_motion *motion, gpu_texture *packed)
{
    if (!motion) {
        gpu_clear(gpu, packed);
        return;
    }
    gpu_run(gpu, &(gpu_pass){.shader = "clip/pack_motion",
                             .inputs = {{"flow", motion->flow}, {"onward", motion->onward}},
                             .target = packed});
}

clip_motion clip_unpack_motion(const clip *clip, const gpu_texture *packed, bool only_flow)
{
    gpu_texture *back = clip_acquire(clip, "flow", GPU_RG32F);
    gpu_texture *onward = clip_acquire(clip, "onward flow", GPU_RG32F);
    gpu_run(clip->gpu, &(gpu_pass){.shader = "clip/unpack_motion",
                                   .inputs = {{"both", packed}},
                                   .target = back,
                                   .second_target = onward});
    return (clip_motion){back, onward,
                         only_flow ? NULL : flow_occlusion(clip->gpu, back, onward, 0)};
}

void clip_motion_release(gpu *gpu, clip_motion *motion)
{
    gpu_release(gpu, &motion->flow);
    gpu_release(gpu, &motion->onward);
    gpu_release(gpu, &motion->occlusion);
}
