/* The calls that plan a clip and let the caller pull its results. */
#include "api/session.h"
#include "api/video/check.h"
#include "base/status.h"
#include "clip/driver.h"
#include "clip/plan.h"
#include "clip/schedule.h"
#include "video/methods.h"

#include <stdlib.h>
#include <string.h>

struct fsy_render {
    clip clip;
    clip_run *run;
    int next_frame; /* the first that no stretch has taken on */
    fsy_status status;
};

static fsy_status plan_stretch(const fsy_clip *plan, const fsy_video_params *params, int frame,
                               fsy_stretch *stretch)
{
    const clip_method *method = video_method(plan->method);
    fsy_method_facts facts = clip_facts(method, params);
    *stretch = fsy_default_stretch();
    if (method->settings & CLIP_HOLD_SETTINGS) {
        stretch->hold = params->hold;
        stretch->hold_origin = params->hold_origin;
    }
    fsy_status status = clip_plan_stretch(plan, facts.needs_keys, frame, stretch);
    stretch->is_blank = status != FSY_OK && facts.allows_keyless_shots;
    return stretch->is_blank ? clip_plan_stretch(plan, false, frame, stretch) : status;
}

fsy_status fsy_plan_stretch(const fsy_clip *given, int frame, fsy_stretch *stretch)
{
    fsy_clip plan;
    fsy_status status = read_plan(&plan, given);
    if (status != FSY_OK)
        return status;
    if (!stretch)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_plan_stretch needs a place for the stretch");
    if (frame < plan.first_wanted || frame > plan.last_wanted)
        return status_fail(FSY_BAD_ARGUMENT, "frame %d is not among the wanted frames, %d to %d",
                           frame, plan.first_wanted, plan.last_wanted);
    const fsy_video_params usual = fsy_default_video_params();
    return plan_stretch(&plan, plan.params ? plan.params : &usual, frame, stretch);
}

int fsy_stretch_steps(const fsy_stretch *stretch)
{
    if (check_stretch(stretch) != FSY_OK)
        return 0;
    return clip_storing_steps(stretch) + clip_outward_steps(stretch);
}

static fsy_status check_every_shot(const clip *clip)
{
    const fsy_clip *plan = &clip->plan;
    fsy_status status = FSY_OK;
    fsy_stretch stretch = {.last_wanted = plan->first_wanted - 1};
    while (status == FSY_OK && stretch.last_wanted < plan->last_wanted)
        status = plan_stretch(plan, &clip->params, stretch.last_wanted + 1, &stretch);
    return status;
}

static fsy_status check_passes(const clip *clip)
{
    if (clip->params.passes & clip->facts.passes & FSY_PASS_BIT(FSY_PASS_MATTE) &&
        !clip->video.has_masks)
        return status_fail(FSY_BAD_ARGUMENT, "the matte pass needs masks, or mattes to trace");
    uint32_t lacking = clip->params.passes & ~clip->facts.passes;
    const char *name = FSY_PASS_NAMES;
    for (; lacking && *name; lacking >>= 1) {
        int length = (int)strcspn(name, "|");
        if (lacking & 1)
            return status_fail(FSY_BAD_ARGUMENT, "this method makes no %.*s pass", length, name);
        name += length + (name[length] == '|');
    }
    return lacking ? status_fail(FSY_BAD_ARGUMENT, "the passes, %#x, include an unknown one",
                                 clip->params.passes)
                   : FSY_OK;
}

static fsy_status read_planned(clip *clip, const fsy_video *video, const fsy_video_params *params,
                               const fsy_clip *plan)
{
    fsy_status status = read_clip(clip, video, params, plan);
    if (status == FSY_OK)
        status = check_patch_fits(clip);
    if (status == FSY_OK)
        status = check_passes(clip);
    return status == FSY_OK ? check_every_shot(clip) : status;
}

fsy_status fsy_check_clip(const fsy_video *video, const fsy_video_params *params,
                          const fsy_clip *plan)
{
    clip clip;
    return plan ? read_planned(&clip, video, params, plan) : read_video(&clip, video, params);
}

fsy_status fsy_render_open(fsy_session *session, const fsy_video *video,
                           const fsy_video_params *params, const fsy_clip *plan,
                           fsy_render **render)
{
    if (!session || !render)
        return status_fail(FSY_BAD_ARGUMENT,
                           "fsy_render_open needs a session and a place for the render");
    *render = NULL;
    clip clip;
    fsy_status status = read_planned(&clip, video, params, plan);
    if (status != FSY_OK)
        return status;
    *render = malloc(sizeof **render);
    if (!*render)
        return status_fail(FSY_OUT_OF_MEMORY, "out of memory for a render");
    clip.gpu = session->gpu;
    **render = (fsy_render){clip, .next_frame = clip.plan.first_wanted};
    gpu_enter(clip.gpu);
    gpu_join_calls(clip.gpu, true);
    status = gpu_leave(clip.gpu);
    if (status != FSY_OK) {
        fsy_render_close(*render);
        *render = NULL;
    }
    return status;
}

static const fsy_frame *make_frame(fsy_render *render)
{
    const fsy_clip *plan = &render->clip.plan;
    const fsy_frame *frame = render->run ? clip_run_next(render->run) : NULL;
    while (!frame && render->next_frame <= plan->last_wanted &&
           gpu_status(render->clip.gpu) == FSY_OK) {
        fsy_stretch stretch;
        plan_stretch(plan, &render->clip.params, render->next_frame, &stretch);
        if (render->next_frame == plan->first_wanted)
            stretch.resume = plan->resume;
        render->next_frame = stretch.last_wanted + 1;
        clip_run_close(render->run);
        render->run = clip_run_open(&render->clip, video_method(plan->method), &stretch);
        frame = render->run ? clip_run_next(render->run) : NULL;
    }
    return frame;
}

fsy_status fsy_render_next(fsy_render *render, const fsy_frame **frame)
{
    if (!render || !frame)
        return status_fail(FSY_BAD_ARGUMENT,
                           "fsy_render_next needs a render and a place for the frame");
    *frame = NULL;
    if (render->status != FSY_OK)
        return status_fail(render->status, "the render has already failed; close it");
    const fsy_frame *made = gpu_enter(render->clip.gpu) == FSY_OK ? make_frame(render) : NULL;
    render->status = gpu_leave(render->clip.gpu);
    *frame = render->status == FSY_OK ? made : NULL;
    return render->status;
}

fsy_image fsy_render_take(fsy_render *render, const fsy_image *picture)
{
    return render && render->run ? clip_run_take(render->run, picture) : (fsy_image){0};
}

void fsy_render_hold_context(fsy_render *render)
{
    if (render)
        gpu_hold_context(render->clip.gpu, true);
}

void fsy_render_close(fsy_render *render)
{
    if (!render)
        return;
    gpu_enter(render->clip.gpu);
    clip_run_close(render->run);
    gpu_join_calls(render->clip.gpu, false);
    gpu_hold_context(render->clip.gpu, false);
    gpu_leave(render->clip.gpu);
    free(render);
}

fsy_status fsy_fill_motion(fsy_session *session, const fsy_video *video,
                           const fsy_video_params *params, const fsy_clip *plan)
{
    clip clip;
    fsy_status status = read_clip(&clip, video, params, plan);
    if (status != FSY_OK)
        return status;
    if (!session || !clip.video.keep_motion)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_fill_motion needs a session and keep_motion");
    clip.gpu = session->gpu;
    if (gpu_enter(clip.gpu) == FSY_OK)
        clip_fill_motion(&clip, video_method(clip.plan.method));
    return gpu_leave(clip.gpu);
}
