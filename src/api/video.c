#include "fragsynth/video.h"

#include "api/session.h"
#include "base/growable.h"
#include "base/maths.h"
#include "base/status.h"
#include "clip/driver.h"

#include <math.h>

enum { MAX_FRAME_NUMBER = 1 << 30 };
#define MAX_WEIGHT 1e9f

static const fsy_video DEFAULT_VIDEO = {
    .struct_size = sizeof(fsy_video),
    .checkpoint_interval = 25,
};

static const fsy_video_params DEFAULT_PARAMS = {
    .struct_size = sizeof(fsy_video_params),
    .style_weight = 1,
    .colour_weight = 12,
    .position_weight = 2,
    .edge_weight = 0.5f,
    .temporal_weight = 0.5f,
    .mask_weight = 12,
    .guide_weights = {4, 4, 4, 4},
    .uniformity = 3500,
    .patch_size = 5,
};

static const fsy_stretch DEFAULT_STRETCH = {
    .struct_size = sizeof(fsy_stretch),
    .last_wanted = MAX_FRAME_NUMBER,
};

void fsy_init_video(fsy_video *video, size_t struct_size)
{
    growable_init(video, struct_size, &DEFAULT_VIDEO, sizeof DEFAULT_VIDEO);
}

void fsy_init_video_params(fsy_video_params *params, size_t struct_size)
{
    growable_init(params, struct_size, &DEFAULT_PARAMS, sizeof DEFAULT_PARAMS);
}

void fsy_init_stretch(fsy_stretch *stretch, size_t struct_size)
{
    growable_init(stretch, struct_size, &DEFAULT_STRETCH, sizeof DEFAULT_STRETCH);
}

static fsy_status check_weights(const fsy_video_params *params)
{
    const struct {
        const char *name;
        float value;
    } weights[] = {
        {"style weight", params->style_weight},
        {"colour weight", params->colour_weight},
        {"position weight", params->position_weight},
        {"edge weight", params->edge_weight},
        {"temporal weight", params->temporal_weight},
        {"mask weight", params->mask_weight},
        {"weight of guide 0", params->guide_weights[0]},
        {"weight of guide 1", params->guide_weights[1]},
        {"weight of guide 2", params->guide_weights[2]},
        {"weight of guide 3", params->guide_weights[3]},
        {"uniformity", params->uniformity},
    };
    for (int i = 0; i < COUNT_OF(weights); i++)
        if (!(weights[i].value >= 0 && weights[i].value <= MAX_WEIGHT))
            return status_fail(FSY_BAD_ARGUMENT, "the %s is %g; use 0 to %g", weights[i].name,
                               weights[i].value, MAX_WEIGHT);
    return FSY_OK;
}

static fsy_status check_params(const fsy_video_params *params)
{
    if ((unsigned)params->preset > FSY_PRESET_BEST)
        return status_fail(FSY_BAD_ARGUMENT, "the preset %d is unknown", (int)params->preset);
    if (params->patch_size < 3 || params->patch_size > FSY_MAX_PATCH_SIZE ||
        params->patch_size % 2 == 0)
        return status_fail(FSY_BAD_ARGUMENT, "the patch size is %d; use an odd size from 3 to %d",
                           params->patch_size, FSY_MAX_PATCH_SIZE);
    return check_weights(params);
}

static fsy_status check_video(const fsy_video *video, int patch_size)
{
    if (min_int(video->width, video->height) < patch_size)
        return status_fail(FSY_BAD_ARGUMENT, "the video is %dx%d, smaller than a patch of %d",
                           video->width, video->height, patch_size);
    if (max_int(video->width, video->height) > FSY_MAX_SIDE ||
        video->width * video->height > FSY_MAX_PIXELS)
        return status_fail(FSY_BAD_ARGUMENT,
                           "the video is %dx%d; the limit is %d a side and %d pixels", video->width,
                           video->height, FSY_MAX_SIDE, FSY_MAX_PIXELS);
    if (video->guide_count < 0 || video->guide_count > FSY_MAX_EXTRA_GUIDES)
        return status_fail(FSY_BAD_ARGUMENT, "the video has %d extra guides; use 0 to %d",
                           video->guide_count, FSY_MAX_EXTRA_GUIDES);
    if (!video->read || !video->write)
        return status_fail(FSY_BAD_ARGUMENT, "the video needs a read and a write callback");
    if (video->checkpoint && video->checkpoint_interval < 1)
        return status_fail(FSY_BAD_ARGUMENT, "the checkpoint interval is %d; use 1 or more",
                           video->checkpoint_interval);
    return FSY_OK;
}

static fsy_status read_clip(video_clip *clip, const fsy_video *video,
                            const fsy_video_params *params)
{
    *clip = (video_clip){NULL, DEFAULT_VIDEO, DEFAULT_PARAMS};
    fsy_status status = growable_read(&clip->video, sizeof clip->video, video, "video");
    if (status == FSY_OK)
        status = growable_read(&clip->params, sizeof clip->params, params, "video_params");
    if (status == FSY_OK)
        status = check_params(&clip->params);
    return status == FSY_OK ? check_video(&clip->video, clip->params.patch_size) : status;
}

static fsy_status check_frame_numbers(int a, int b)
{
    if (min_int(a, b) < 0 || max_int(a, b) > MAX_FRAME_NUMBER)
        return status_fail(FSY_BAD_ARGUMENT, "frames %d to %d are outside 0 to %d", a, b,
                           MAX_FRAME_NUMBER);
    return FSY_OK;
}

static fsy_status read_stretch(fsy_stretch *stretch, const fsy_stretch *given)
{
    *stretch = DEFAULT_STRETCH;
    if (!given)
        return status_fail(FSY_BAD_ARGUMENT, "the stretch is missing");
    fsy_status status = growable_read(stretch, sizeof *stretch, given, "stretch");
    if (status == FSY_OK && stretch->end_is_key && stretch->end <= stretch->key)
        return status_fail(FSY_BAD_ARGUMENT, "the second key, %d, must come after the first, %d",
                           stretch->end, stretch->key);
    return status == FSY_OK ? check_frame_numbers(stretch->key, stretch->end) : status;
}

static fsy_status check_spool(const fsy_video *video, int key, int next_key)
{
    if (next_key - key > 1 && (!video->spool || !video->fetch))
        return status_fail(FSY_BAD_ARGUMENT,
                           "blending keys %d and %d needs a spool and a fetch callback", key,
                           next_key);
    return FSY_OK;
}

fsy_status fsy_check_video(const fsy_video *video, const fsy_video_params *params)
{
    video_clip clip;
    return read_clip(&clip, video, params);
}

int fsy_stretch_steps(const fsy_stretch *given)
{
    fsy_stretch stretch;
    return read_stretch(&stretch, given) == FSY_OK ? video_count_steps(&stretch) : 0;
}

fsy_status fsy_stylize_stretch(fsy_session *session, const fsy_video *video,
                               const fsy_video_params *params, const fsy_stretch *given)
{
    if (!session)
        return status_fail(FSY_BAD_ARGUMENT, "the session is missing");
    video_clip clip;
    fsy_stretch stretch;
    fsy_status status = read_clip(&clip, video, params);
    if (status == FSY_OK)
        status = read_stretch(&stretch, given);
    if (status == FSY_OK && stretch.end_is_key)
        status = check_spool(&clip.video, stretch.key, stretch.end);
    if (status != FSY_OK)
        return status;

    clip.gpu = session->gpu;
    if (gpu_enter(clip.gpu) == FSY_OK)
        video_run_stretch(&clip, &stretch);
    return gpu_leave(clip.gpu);
}

static fsy_status check_shot(const fsy_video *video, int first, int last, const int *keys,
                             int key_count)
{
    if (!keys || key_count < 1)
        return status_fail(FSY_BAD_ARGUMENT, "the shot from %d to %d has no key", first, last);
    fsy_status status = check_frame_numbers(first, last);
    for (int i = 0; i < key_count && status == FSY_OK; i++) {
        if (keys[i] < first || keys[i] > last)
            return status_fail(FSY_BAD_ARGUMENT, "key %d is outside the shot from %d to %d",
                               keys[i], first, last);
        if (i > 0 && keys[i] <= keys[i - 1])
            return status_fail(FSY_BAD_ARGUMENT, "key %d follows key %d; give them ascending",
                               keys[i], keys[i - 1]);
        if (i > 0)
            status = check_spool(video, keys[i - 1], keys[i]);
    }
    return status;
}

fsy_status fsy_stylize_shot(fsy_session *session, const fsy_video *video,
                            const fsy_video_params *params, int first, int last, const int *keys,
                            int key_count)
{
    video_clip clip;
    fsy_status status = read_clip(&clip, video, params);
    if (status == FSY_OK)
        status = check_shot(&clip.video, first, last, keys, key_count);
    if (status != FSY_OK)
        return status;

    fsy_stretch stretch = DEFAULT_STRETCH;
    stretch.key = keys[0];
    stretch.end = first;
    status = fsy_stylize_stretch(session, video, params, &stretch);
    for (int i = 0; i < key_count && keys[i] < last && status == FSY_OK; i++) {
        stretch.key = keys[i];
        stretch.first_wanted = keys[i] + 1;
        stretch.end_is_key = i + 1 < key_count;
        stretch.end = stretch.end_is_key ? keys[i + 1] : last;
        status = fsy_stylize_stretch(session, video, params, &stretch);
    }
    return status;
}
