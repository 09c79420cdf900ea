/* The calls that pick keys and even out their colours. */
#include "video/keys/keys.h"

#include "api/session.h"
#include "api/video/check.h"
#include "base/status.h"
#include "clip/plan.h"
#include "video/keys/colours.h"

fsy_status fsy_pick_keys(fsy_session *session, const fsy_video *video, const fsy_clip *plan,
                         int count, int *keys, int *key_count, float *shown)
{
    if (!session || !keys || !key_count)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_pick_keys needs a session, and room");
    *key_count = 0;
    if (count < 1 || count > FSY_MAX_PICKED)
        return status_fail(FSY_BAD_ARGUMENT, "the count is %d; use 1 to %d", count, FSY_MAX_PICKED);
    clip clip;
    fsy_status status = read_clip(&clip, video, NULL, plan);
    if (status != FSY_OK)
        return status;
    if (clip.plan.last_wanted < clip.plan.first_wanted)
        return status_fail(FSY_BAD_ARGUMENT, "none of the clip's frames is wanted");
    clip.gpu = session->gpu;
    if (gpu_enter(clip.gpu) == FSY_OK)
        *key_count = keys_pick(&clip, count, keys, shown ? shown : &(float){0});
    return gpu_leave(clip.gpu);
}

fsy_status fsy_match_colours(const fsy_video *video, const fsy_clip *plan, fsy_grade *grades)
{
    if (!grades)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_match_colours needs room for the grades");
    clip clip;
    fsy_video_params params = fsy_default_video_params();
    params.resizes_frames = true; /* frames are sampled evenly, whatever their size */
    fsy_status status = read_clip(&clip, video, &params, plan);
    for (int first = 0, end; status == FSY_OK && first < clip.plan.key_count; first = end) {
        fsy_stretch shot;
        clip_plan_stretch(&clip.plan, false, clip.plan.keys[first], &shot);
        end = clip_keys_up_to(&clip.plan, shot.end);
        status = colours_match(&clip, first, end - first, grades + first);
    }
    return status;
}
