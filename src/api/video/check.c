#include "api/video/check.h"

#include "base/curve.h"
#include "base/image.h"
#include "base/status.h"
#include "clip/settings.h"
#include "video/methods.h"

#include <math.h>

enum { LEAST_SIDE = 3, MIN_FRAME_NUMBER = -(1 << 20), MAX_FRAME_NUMBER = 1 << 30 };

fsy_video fsy_default_video(void)
{
    return (fsy_video){.checkpoint_interval = 25};
}

fsy_stretch fsy_default_stretch(void)
{
    return (fsy_stretch){
        .first_wanted = MIN_FRAME_NUMBER, .last_wanted = MAX_FRAME_NUMBER, .hold = 1};
}

fsy_clip fsy_default_clip(void)
{
    return (fsy_clip){.first_wanted = MIN_FRAME_NUMBER, .last_wanted = MAX_FRAME_NUMBER};
}

static fsy_status check_video(const fsy_video *video)
{
    if (min_int(video->width, video->height) < LEAST_SIDE)
        return status_fail(FSY_BAD_ARGUMENT, "the video is %dx%d; its sides must be %d or more",
                           video->width, video->height, LEAST_SIDE);
    if (video->guide_count < 0 || video->guide_count > FSY_MAX_EXTRA_GUIDES)
        return status_fail(FSY_BAD_ARGUMENT, "the video has %d extra guides; use 0 to %d",
                           video->guide_count, FSY_MAX_EXTRA_GUIDES);
    if (!video->read)
        return status_fail(FSY_BAD_ARGUMENT, "the video needs a read callback");
    if (video->checkpoint && video->checkpoint_interval < 1)
        return status_fail(FSY_BAD_ARGUMENT, "the checkpoint interval is %d; use 1 or more",
                           video->checkpoint_interval);
    fsy_light lights = video->frame_light | video->key_light | video->styled_light |
                       video->front_light | video->background_light;
    for (int i = 0; i < video->guide_count; i++)
        lights |= video->guide_lights[i];
    if ((unsigned)video->key_depth > FSY_F32 || (unsigned)video->key_channels > 4)
        return status_fail(FSY_BAD_ARGUMENT, "keys cannot have %d channels of the depth %d",
                           video->key_channels, (int)video->key_depth);
    fsy_status status = light_check(lights);
    return status == FSY_OK
               ? image_check_shape(&(fsy_image){video->width, video->height, 1}, "the video")
               : status;
}

fsy_status read_video(clip *clip, const fsy_video *video, const fsy_video_params *params)
{
    *clip = (struct clip){NULL, video ? *video : fsy_default_video(),
                          params ? *params : fsy_default_video_params(), fsy_default_clip()};
    fsy_status status = clip_check_settings(&clip->params);
    return status == FSY_OK ? check_video(&clip->video) : status;
}

static fsy_status check_frame_numbers(int a, int b)
{
    if (min_int(a, b) < MIN_FRAME_NUMBER || max_int(a, b) > MAX_FRAME_NUMBER)
        return status_fail(FSY_BAD_ARGUMENT, "frames %d to %d are outside %d to %d", a, b,
                           MIN_FRAME_NUMBER, MAX_FRAME_NUMBER);
    return FSY_OK;
}

fsy_status check_stretch(const fsy_stretch *stretch)
{
    if (!stretch)
        return status_fail(FSY_BAD_ARGUMENT, "the stretch is missing");
    if (stretch->end_is_key && stretch->end <= stretch->key)
        return status_fail(FSY_BAD_ARGUMENT, "the second key, %d, must come after the first, %d",
                           stretch->end, stretch->key);
    return check_frame_numbers(stretch->key, stretch->end);
}

fsy_status read_plan(fsy_clip *plan, const fsy_clip *given)
{
    *plan = fsy_default_clip();
    if (!given)
        return status_fail(FSY_BAD_ARGUMENT, "the clip is missing");
    *plan = *given;
    if (!video_method(plan->method))
        return status_fail(FSY_BAD_ARGUMENT, "the method %d is unknown", (int)plan->method);
    if (plan->last < plan->first)
        return status_fail(FSY_BAD_ARGUMENT, "the clip ends at frame %d, before its start at %d",
                           plan->last, plan->first);
    plan->key_count = plan->keys ? max_int(plan->key_count, 0) : 0;
    plan->cut_count = plan->cuts ? max_int(plan->cut_count, 0) : 0;
    plan->stop_count = plan->stops ? max_int(plan->stop_count, 0) : 0;
    plan->first_wanted = max_int(plan->first_wanted, plan->first);
    plan->last_wanted = min_int(plan->last_wanted, plan->last);
    return check_frame_numbers(plan->first, plan->last);
}

static fsy_status check_numbers(const fsy_clip *plan, const char *noun, const int *numbers,
                                int count)
{
    for (int i = 0; i < count; i++) {
        if (numbers[i] < plan->first || numbers[i] > plan->last)
            return status_fail(FSY_BAD_ARGUMENT, "%s %d is outside the %s from %d to %d", noun,
                               numbers[i], plan->cut_count ? "clip" : "shot", plan->first,
                               plan->last);
        if (i > 0 && numbers[i] <= numbers[i - 1])
            return status_fail(FSY_BAD_ARGUMENT, "%s %d follows %s %d; give them ascending", noun,
                               numbers[i], noun, numbers[i - 1]);
    }
    return FSY_OK;
}

static fsy_status check_keys_and_cuts(const fsy_clip *plan)
{
    for (int i = 0; plan->grades && i < plan->key_count * 12; i++)
        if (!isfinite(plan->grades[i / 12].rows[i % 12 / 4][i % 4]))
            return status_fail(FSY_BAD_ARGUMENT, "the grade of key %d is not finite",
                               plan->keys[i / 12]);
    fsy_status status = check_numbers(plan, "key", plan->keys, plan->key_count);
    if (status == FSY_OK)
        status = check_numbers(plan, "stop", plan->stops, plan->stop_count);
    return status == FSY_OK ? check_numbers(plan, "cut", plan->cuts, plan->cut_count) : status;
}

fsy_status read_clip(clip *clip, const fsy_video *video, const fsy_video_params *params,
                     const fsy_clip *plan)
{
    fsy_status status = read_video(clip, video, params);
    if (status == FSY_OK)
        status = read_plan(&clip->plan, plan);
    if (status != FSY_OK)
        return status;
    clip_set_method(clip, video_method(clip->plan.method));
    return check_keys_and_cuts(&clip->plan);
}

fsy_status check_patch_fits(const clip *clip)
{
    const fsy_video *video = &clip->video;
    if (video_method(clip->plan.method)->settings & CLIP_SEARCH_SETTINGS &&
        min_int(video->width, video->height) < clip->params.patch_size)
        return status_fail(FSY_BAD_ARGUMENT, "the video is %dx%d, smaller than a patch of %d",
                           video->width, video->height, clip->params.patch_size);
    return FSY_OK;
}
