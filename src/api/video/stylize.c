#include "api/video/stylize.h"

#include "api/session.h"
#include "api/video/check.h"
#include "base/status.h"
#include "clip/driver.h"
#include "clip/plan.h"
#include "clip/spool.h"
#include "video/paint/paint.h"

static fsy_status read_pushed(clip *clip, const fsy_video *video, const fsy_video_params *params,
                              const fsy_clip *shot)
{
    fsy_status status = read_clip(clip, video, params, shot);
    if (status == FSY_OK)
        status = check_patch_fits(clip);
    if (status == FSY_OK && clip->params.passes)
        return status_fail(FSY_BAD_ARGUMENT, "`write` takes no passes; use fsy_render_open()");
    if (status == FSY_OK && clip->params.hold > 1)
        return status_fail(FSY_BAD_ARGUMENT, "`write` takes no hold; use fsy_render_open()");
    if (status == FSY_OK && !clip->video.write)
        return status_fail(FSY_BAD_ARGUMENT, "the video needs a write callback");
    return status;
}

static fsy_status check_spool(const clip *clip, int key, int next_key)
{
    if (next_key - key > 1 && !clip_spools_outside(clip))
        return status_fail(FSY_BAD_ARGUMENT,
                           "blending keys %d and %d needs a spool and a fetch callback", key,
                           next_key);
    return FSY_OK;
}

fsy_status stylize_stretch(fsy_session *session, const fsy_video *video,
                           const fsy_video_params *params, const fsy_stretch *stretch)
{
    clip clip;
    fsy_status status = read_video(&clip, video, params);
    if (status != FSY_OK)
        return status;
    clip.gpu = session->gpu;
    clip_set_method(&clip, &paint_method);
    clip_run *run =
        gpu_enter(clip.gpu) == FSY_OK ? clip_run_open(&clip, &paint_method, stretch) : NULL;
    for (const fsy_frame *frame; run && (frame = clip_run_next(run));)
        clip_after_callback(&clip, clip.video.write(clip.video.user, frame->number, &frame->image));
    clip_run_close(run);
    return gpu_leave(clip.gpu);
}

fsy_status fsy_stylize_shot(fsy_session *session, const fsy_video *video,
                            const fsy_video_params *params, int first, int last, const int *keys,
                            int key_count)
{
    if (!session)
        return status_fail(FSY_BAD_ARGUMENT, "the session is missing");
    clip clip;
    fsy_clip shot = {FSY_METHOD_PAINT, first, last, keys, key_count, .last_wanted = last};
    fsy_status status = read_pushed(&clip, video, params, &shot);
    for (int i = 1; i < clip.plan.key_count && status == FSY_OK; i++)
        status = check_spool(&clip, keys[i - 1], keys[i]);

    for (int frame = first; frame <= last && status == FSY_OK;) {
        fsy_stretch stretch = fsy_default_stretch();
        status = clip_plan_stretch(&clip.plan, true, frame, &stretch);
        frame = stretch.last_wanted + 1;
        /* Here a key is written by the stretch that arrives at it. */
        stretch.first_wanted += stretch.first_wanted > first;
        stretch.last_wanted = last;
        if (status == FSY_OK && stretch.first_wanted <= last)
            status = stylize_stretch(session, video, params, &stretch);
    }
    return status;
}
