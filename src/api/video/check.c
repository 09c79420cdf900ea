#include "api/video/check.h"

#include "base/growable.h"
#include "base/image.h"
#include "base/light.h"
#include "base/status.h"
#include "base/text.h"
#include "video/methods.h"
#include "video/paint/guides.h"

#include <math.h>
#include <string.h>

enum { MIN_FRAME_NUMBER = -(1 << 20), MAX_FRAME_NUMBER = 1 << 30 };
#define MAX_WEIGHT 1e9f

void fsy_init_video(fsy_video *video, size_t struct_size)
{
    const fsy_video defaults = {.checkpoint_interval = 25};
    growable_init(video, struct_size, &defaults, sizeof defaults);
}

void fsy_init_video_params(fsy_video_params *params, size_t struct_size)
{
    fsy_video_params defaults = {
        .uniformity = 3500,
        .patch_size = 5,
        .relight = -1,
        .window = 24,
        .strength = 1,
    };
    const paint_weight *row;
    for (int i = 0; (row = paint_weight_row(i)); i++)
        memcpy((char *)&defaults + row->facts.offset, &row->usual, sizeof row->usual);
    growable_init(params, struct_size, &defaults, sizeof defaults);
}

void fsy_init_stretch(fsy_stretch *stretch, size_t struct_size)
{
    const fsy_stretch defaults = {.first_wanted = MIN_FRAME_NUMBER,
                                  .last_wanted = MAX_FRAME_NUMBER};
    growable_init(stretch, struct_size, &defaults, sizeof defaults);
}

void fsy_init_clip(fsy_clip *clip, size_t struct_size)
{
    const fsy_clip defaults = {.first_wanted = MIN_FRAME_NUMBER, .last_wanted = MAX_FRAME_NUMBER};
    growable_init(clip, struct_size, &defaults, sizeof defaults);
}

uint64_t fsy_hash_added_params(const fsy_video_params *given)
{
    fsy_video_params defaults = fsy_default_video_params(), params = defaults;
    growable_read(&params, sizeof params, given, "video_params");
    uint64_t hash = 0;
    for (size_t at = offsetof(fsy_video_params, seed) + 4; at < sizeof params; at += 4)
        if (memcmp((char *)&params + at, (char *)&defaults + at, 4) != 0)
            hash = hash_bytes(hash + at, (char *)&params + at, 4);
    return hash;
}

static fsy_status check_weight(const char *name, const char *noun, float value)
{
    if (!(value >= 0 && value <= MAX_WEIGHT))
        return status_fail(FSY_BAD_ARGUMENT, "the %s%s is %g; use 0 to %g", name, noun, value,
                           MAX_WEIGHT);
    return FSY_OK;
}

static fsy_status check_within(const char *name, double value, double low, double high)
{
    if (!(value >= low && value <= high))
        return status_fail(FSY_BAD_ARGUMENT, "the %s is %g; use %g to %g", name, value, low, high);
    return FSY_OK;
}

static fsy_status check_look(const fsy_video_params *params)
{
    fsy_status status = check_preset(params->preset);
    if (status == FSY_OK)
        status = check_patch_size(params->patch_size);
    if (status == FSY_OK)
        status = check_weight("uniformity", "", params->uniformity);
    if (status == FSY_OK && !(params->relight <= 1))
        return status_fail(FSY_BAD_ARGUMENT, "relight is %g; use 0 to 1", params->relight);
    if (status == FSY_OK)
        status = check_within("window", params->window, 1, FSY_MAX_WINDOW);
    if (status == FSY_OK)
        status = check_within("strength", params->strength, 0, 1);
    if (status == FSY_OK)
        status = check_within("growth of the masks", params->grow, 0, FSY_MAX_GROW);
    if (status == FSY_OK)
        status = check_within("kind of camera", params->camera, FSY_CAMERA_AUTO, FSY_CAMERA_LOCKED);
    const paint_weight *row;
    for (int i = 0; status == FSY_OK && (row = paint_weight_row(i)); i++)
        status = check_weight(row->facts.name, " weight", paint_weight_of(params, row));
    return status;
}

static fsy_status check_video(const fsy_video *video, int patch_size)
{
    if (min_int(video->width, video->height) < patch_size)
        return status_fail(FSY_BAD_ARGUMENT, "the video is %dx%d, smaller than a patch of %d",
                           video->width, video->height, patch_size);
    if (video->guide_count < 0 || video->guide_count > FSY_MAX_EXTRA_GUIDES)
        return status_fail(FSY_BAD_ARGUMENT, "the video has %d extra guides; use 0 to %d",
                           video->guide_count, FSY_MAX_EXTRA_GUIDES);
    if (!video->read)
        return status_fail(FSY_BAD_ARGUMENT, "the video needs a read callback");
    if (video->checkpoint && video->checkpoint_interval < 1)
        return status_fail(FSY_BAD_ARGUMENT, "the checkpoint interval is %d; use 1 or more",
                           video->checkpoint_interval);
    fsy_light lights = video->frame_light | video->key_light | video->styled_light;
    for (int i = 0; i < video->guide_count; i++)
        lights |= video->guide_lights[i];
    fsy_status status = light_check(lights);
    return status == FSY_OK
               ? image_check_shape(&(fsy_image){video->width, video->height, 1}, "the video")
               : status;
}

fsy_status read_video(clip *clip, const fsy_video *video, const fsy_video_params *params)
{
    *clip =
        (struct clip){NULL, fsy_default_video(), fsy_default_video_params(), fsy_default_clip()};
    fsy_status status = growable_read(&clip->video, sizeof clip->video, video, "video");
    if (status == FSY_OK)
        status = growable_read(&clip->params, sizeof clip->params, params, "video_params");
    if (status == FSY_OK)
        status = check_look(&clip->params);
    clip->added_params = fsy_hash_added_params(&clip->params);
    return status == FSY_OK ? check_video(&clip->video, clip->params.patch_size) : status;
}

static fsy_status check_frame_numbers(int a, int b)
{
    if (min_int(a, b) < MIN_FRAME_NUMBER || max_int(a, b) > MAX_FRAME_NUMBER)
        return status_fail(FSY_BAD_ARGUMENT, "frames %d to %d are outside %d to %d", a, b,
                           MIN_FRAME_NUMBER, MAX_FRAME_NUMBER);
    return FSY_OK;
}

fsy_status read_stretch(fsy_stretch *stretch, const fsy_stretch *given)
{
    *stretch = fsy_default_stretch();
    if (!given)
        return status_fail(FSY_BAD_ARGUMENT, "the stretch is missing");
    fsy_status status = growable_read(stretch, sizeof *stretch, given, "stretch");
    if (status == FSY_OK && stretch->end_is_key && stretch->end <= stretch->key)
        return status_fail(FSY_BAD_ARGUMENT, "the second key, %d, must come after the first, %d",
                           stretch->end, stretch->key);
    return status == FSY_OK ? check_frame_numbers(stretch->key, stretch->end) : status;
}

fsy_status read_plan(fsy_clip *plan, const fsy_clip *given)
{
    *plan = fsy_default_clip();
    if (!given)
        return status_fail(FSY_BAD_ARGUMENT, "the clip is missing");
    fsy_status status = growable_read(plan, sizeof *plan, given, "clip");
    if (status != FSY_OK)
        return status;
    if (!video_method(plan->method))
        return status_fail(FSY_BAD_ARGUMENT, "the method %d is unknown", (int)plan->method);
    if (plan->last < plan->first)
        return status_fail(FSY_BAD_ARGUMENT, "the clip ends at frame %d, before its start at %d",
                           plan->last, plan->first);
    plan->key_count = plan->keys ? max_int(plan->key_count, 0) : 0;
    plan->cut_count = plan->cuts ? max_int(plan->cut_count, 0) : 0;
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

fsy_status check_keys_and_cuts(const fsy_clip *plan)
{
    for (int i = 0; plan->grades && i < plan->key_count * 12; i++)
        if (!isfinite(plan->grades[i / 12].rows[i % 12 / 4][i % 4]))
            return status_fail(FSY_BAD_ARGUMENT, "the grade of key %d is not finite",
                               plan->keys[i / 12]);
    fsy_status status = check_numbers(plan, "key", plan->keys, plan->key_count);
    return status == FSY_OK ? check_numbers(plan, "cut", plan->cuts, plan->cut_count) : status;
}
