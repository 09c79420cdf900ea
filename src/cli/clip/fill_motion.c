#include "cli/clip/fill_motion.h"

#include "cli/clip/input/check_inputs.h"
#include "cli/clip/input/open_inputs.h"
#include "cli/clip/input/reader.h"
#include "cli/common/cancel.h"
#include "cli/common/phrases.h"
#include "cli/common/report.h"
#include "io/base/path.h"

static bool count_step(void *user, int steps_done, int step_count)
{
    report_progress((double)steps_done / step_count, "finding the motion");
    return cancel_check(&((callback_context *)user)->error);
}

/* Each shard ends on the frame that the next one starts from. */
static range share_of(range frames, shard shard)
{
    gint64 steps = frames.last - frames.first, count = MAX(shard.count, 1);
    return (range){true, frames.first + (int)(steps * shard.index / count),
                   frames.first + (int)(steps * (shard.index + 1) / count)};
}

static bool fill(const clip_request *request, const clip_inputs *clip, range frames, device *device,
                 GError **error)
{
    if (frames.first == frames.last || request->dry_run) {
        report_note("there is %s motion to find in %s", frames.first < frames.last ? "the" : "no",
                    say_frames(frames.first, frames.last).text);
        return true;
    }
    if (!device_open(device, error))
        return false;
    g_autoptr(reader) reader = reader_new(clip, READ_TO_RENDER, 0);
    callback_context context = {reader, .motion = {request->motion, .must_keep = true}};
    fsy_video video = reader_video(clip, &context);
    video.progress = count_step;
    fsy_clip plan = inputs_plan(clip, frames);
    fsy_video_params params = request->params;
    params.resizes_frames = clip->params.resizes_frames;
    fsy_status status = fsy_fill_motion(device->session, &video, &params, &plan);
    motion_folder_clear(&context.motion);
    report_progress_end();
    if (context_check(&context, status, error))
        report_note("%s has the motion of %s", request->motion,
                    say_frames(frames.first, frames.last).text);
    return status == FSY_OK;
}

static bool prepare_folder(const clip_request *request, GError **error)
{
    if (!request->motion)
        return io_fail(error, "-motion-only needs -motion, the folder to fill");
    if (request->flow || request->backflow)
        return io_fail(error, "-motion-only: imported motion is not cached");
    return request->dry_run || motion_folder_make(request->motion, error);
}

bool fill_motion_of_tasks(const GPtrArray *tasks, device *device, GError **error)
{
    for (guint i = 0; i < tasks->len; i++) {
        const task *task = tasks->pdata[i];
        if (!prepare_folder(&task->request, error) ||
            !fill(&task->request, task->clip, share_of(task->clip->wanted, task->request.shard),
                  device, error))
            return false;
    }
    return true;
}

bool fill_motion(const clip_request *request, device *device, GError **error)
{
    if (!prepare_folder(request, error))
        return false;
    g_autofree char *folder =
        path_existing_folder(request->scratch ? request->scratch : request->motion);
    g_autoptr(clip_inputs) clip = inputs_open(request, folder, error);
    if (!clip)
        return false;
    /* Entries are found by the frames as a render reads them, and the check decides how that is. */
    clip_request checking = *request;
    checking.cuts.detects = false;
    clip->needed = share_of(clip->wanted, request->shard);
    return check_inputs(clip, &checking, error) && fill(request, clip, clip->needed, device, error);
}
