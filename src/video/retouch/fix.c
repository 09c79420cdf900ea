#include "video/retouch/fix.h"

#include "clip/plan.h"
#include "clip/schedule.h"

#include <stdlib.h>

static bool is_stop(const fsy_clip *plan, int frame)
{
    for (int i = 0; i < plan->stop_count; i++)
        if (plan->stops[i] == frame)
            return true;
    return false;
}

static fsy_stretch shot_of(const clip *clip, int frame)
{
    fsy_clip plan = clip->plan;
    plan.stop_count = 0;
    fsy_stretch shot = {.hold = clip->params.hold, .hold_origin = clip->params.hold_origin};
    clip_plan_stretch(&plan, false, frame, &shot);
    shot.is_keyless = false;
    return shot;
}

/* The frame of the footage that a held picture was painted from. The stops are the paint's keys. */
static int frame_shown(const clip *clip, int number)
{
    fsy_stretch shot = shot_of(clip, number);
    int start = clip_group_start(&shot, number), shown = max_int(start, shot.key);
    bool has_key = false;
    for (int frame = shown; frame < start + shot.hold && frame <= shot.end; frame++) {
        if (is_stop(&clip->plan, frame) && (frame <= number || !has_key)) {
            shown = frame;
            has_key = true;
        }
    }
    return shown;
}

clip_frame fix_read_frame(const clip *clip, int number, int step)
{
    clip_picture footage = clip_read_on_curve(
        clip, (fsy_request){FSY_INPUT_FRAME, frame_shown(clip, number), .step = step}, "footage",
        curve_for_matching(clip->video.frame_light));
    return (clip_frame){
        number, footage.texture, .colour_channels = footage.channels,
        .edited = clip_read_picture(clip, (fsy_request){FSY_INPUT_STYLED, number, .step = step},
                                    "painted")};
}

/* Of a fix that is that many frames from where it ends, and from its own key. */
static float opacity_at(int to_end, int from_key)
{
    int fade = min_int(FSY_FIX_FADE, to_end + from_key);
    return to_end >= fade ? 1 : (float)to_end / (float)fade;
}

void fix_opacities(const clip_walk *walk, int frame, float opacities[2])
{
    int from_key = abs(frame - walk->first), to_last = abs(walk->last - frame);
    fsy_stretch shot = shot_of(walk->clip, frame);
    int beyond = walk->last + walk->direction;
    bool is_stopped =
        beyond >= shot.key && beyond <= shot.end && is_stop(&walk->clip->plan, beyond);
    bool joins = walk->kind == CLIP_JOINING;
    opacities[0] = joins        ? opacity_at(to_last, from_key)
                   : is_stopped ? opacity_at(to_last + 1, from_key)
                                : 1;
    opacities[1] = joins ? opacity_at(from_key, to_last) : 0;
}
