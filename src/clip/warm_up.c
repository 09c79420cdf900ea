#include "clip/warm_up.h"

#include <stdlib.h>

/* One step, from the frame to itself. */
static void take_step(const clip_method *method, clip_walk *walk, clip_frame frame)
{
    const clip *clip = walk->clip;
    frame.hash = 0; /* which keeps it out of the motion cache */
    frame.pyramid = flow_pyramid_create(clip->gpu, frame.colour, frame.pyramid.finest);
    clip_motion motion = clip_find_motion(clip, &frame, &frame, method->needs_only_flow);
    if (gpu_status(clip->gpu) == FSY_OK)
        method->start(walk, &frame);
    if (gpu_status(clip->gpu) == FSY_OK)
        method->step(walk, &frame, &frame, &motion);
    clip_motion_release(clip->gpu, &motion);
    flow_pyramid_release(clip->gpu, &frame.pyramid);
}

void clip_warm_up(const clip_method *method, const clip_walk *walk, const clip_frame *frame)
{
    gpu *gpu = walk->clip->gpu;
    if (!method->can_warm_up || walk->clip->video.has_flow || !gpu_begin_warm_up(gpu))
        return;
    clip_walk trial = *walk;
    trial.method = calloc(1, method->size);
    if (trial.method) {
        take_step(method, &trial, *frame);
        if (method->release)
            method->release(&trial);
    }
    clip_state_release(&trial.state);
    free(trial.method);
    gpu_end_warm_up(gpu);
}
