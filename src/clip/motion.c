#include "clip/motion.h"

static gpu_texture *import_flow(const clip *clip, int from, int to, int step)
{
    fsy_image image;
    fsy_request request = {FSY_INPUT_FLOW, from, .to_frame = to, .step = step};
    if (!clip->video.has_flow || !clip_borrow(clip, request, &image))
        return NULL;
    return gpu_upload(clip->gpu, "imported flow", &image, 0);
}

clip_motion clip_find_motion(const clip *clip, const clip_frame *frame, const clip_frame *previous,
                             bool only_flow)
{
    gpu *gpu = clip->gpu;
    if (gpu_status(gpu) != FSY_OK)
        return (clip_motion){0};
    int step = frame->number - previous->number;
    gpu_texture *onward = import_flow(clip, previous->number, frame->number, step);
    gpu_texture *back = import_flow(clip, frame->number, previous->number, step);
    if (!onward && !back) {
        flow_settings settings =
            flow_plan_clip(clip->params.preset, clip->video.width, clip->video.height);
        flow_pair flow = flow_estimate_both(gpu, &previous->pyramid, &frame->pyramid, &settings);
        onward = flow.forward;
        back = flow.backward;
    } else if (!onward) {
        onward = flow_invert(gpu, back);
    } else if (!back) {
        back = flow_invert(gpu, onward);
    }
    return (clip_motion){back, onward, only_flow ? NULL : flow_occlusion(gpu, back, onward)};
}

void clip_motion_release(gpu *gpu, clip_motion *motion)
{
    gpu_release(gpu, &motion->flow);
    gpu_release(gpu, &motion->onward);
    gpu_release(gpu, &motion->occlusion);
}
