#include "clip/motion.h"

#include "clip/cache.h"

#define FLOW_STEP (1.0f / 64) /* pixels */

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

/* Each direction is an entry of its own, so that walks either way share them. */
static clip_entry entry_of(const clip *clip, const clip_frame *from, const clip_frame *to,
                           gpu_texture **flow)
{
    return (clip_entry){clip_cache_key(clip, FLOW_REVISION, from->hash, to->hash),
                        {{flow, {FLOW_STEP, FLOW_STEP}}}};
}

static bool fetch(const clip *clip, const clip_entry *entry)
{
    if (!entry->key)
        return false;
    *entry->rows[0].texture = clip_acquire(clip, "flow", GPU_RG32F);
    return clip_cache_fetch(clip, entry);
}

static clip_motion estimate(const clip *clip, const clip_frame *frame, const clip_frame *previous,
                            bool only_flow)
{
    clip_motion motion = {0};
    clip_entry back = entry_of(clip, frame, previous, &motion.flow);
    clip_entry onward = entry_of(clip, previous, frame, &motion.onward);
    if (fetch(clip, &back) && (only_flow || fetch(clip, &onward)))
        return motion;
    clip_motion_release(clip->gpu, &motion);
    if (gpu_status(clip->gpu) != FSY_OK)
        return motion;
    flow_settings settings =
        flow_plan_clip(clip->params.preset, clip->video.width, clip->video.height);
    flow_pair flow = flow_estimate_both(clip->gpu, &previous->pyramid, &frame->pyramid, &settings);
    motion.flow = flow.backward;
    motion.onward = flow.forward;
    clip_cache_store(clip, &back);
    if (!only_flow || onward.key)
        clip_cache_store(clip, &onward);
    return motion;
}

clip_motion clip_find_motion(const clip *clip, const clip_frame *frame, const clip_frame *previous,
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
        motion.occlusion = flow_occlusion(gpu, motion.flow, motion.onward);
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
    return (clip_motion){back, onward, only_flow ? NULL : flow_occlusion(clip->gpu, back, onward)};
}

void clip_motion_release(gpu *gpu, clip_motion *motion)
{
    gpu_release(gpu, &motion->flow);
    gpu_release(gpu, &motion->onward);
    gpu_release(gpu, &motion->occlusion);
}
