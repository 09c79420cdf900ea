#include "api/synthesize_check.h"

#include "base/growable.h"
#include "base/image.h"
#include "base/maths.h"
#include "base/status.h"

#include <stdio.h>

/* Far above any useful weight, and low enough that errors stay finite. */
#define MAX_WEIGHT 1e12f
#define NAME_CAPACITY 64

void fsy_init_job(fsy_job *job, size_t struct_size)
{
    const fsy_job defaults = {.style_weight = 1.0f};
    growable_init(job, struct_size, &defaults, sizeof defaults);
}

void fsy_init_params(fsy_params *params, size_t struct_size)
{
    const fsy_params defaults = {
        .uniformity = 3500.0f,
        .patch_size = 5,
        .effort = {.rounds = 6, .searches = 4, .stop_threshold = 5},
    };
    growable_init(params, struct_size, &defaults, sizeof defaults);
}

void fsy_init_result(fsy_result *result, size_t struct_size)
{
    const fsy_result defaults = {0};
    growable_init(result, struct_size, &defaults, sizeof defaults);
}

int fsy_max_levels(int shortest_side, int patch_size)
{
    int least_side = 2 * clamp_int(patch_size, 1, FSY_MAX_SIDE) + 1;
    int levels = 1;
    while (shortest_side >> levels >= least_side)
        levels++;
    return levels;
}

static fsy_status check_weight(float weight, const char *name, const char *owner)
{
    if (weight >= 0.0f && weight <= MAX_WEIGHT)
        return FSY_OK;
    return status_fail(FSY_BAD_ARGUMENT, "%s%s is %g; use a number from 0 to %g", name, owner,
                       (double)weight, (double)MAX_WEIGHT);
}

static fsy_status check_weights(float weight, const float *channel_weights, int channels,
                                const char *owner)
{
    fsy_status status = FSY_OK;
    for (int i = 0; i < channels && status == FSY_OK; i++)
        status =
            check_weight(channel_weights ? channel_weights[i] : weight, "the weight of ", owner);
    return status;
}

static fsy_status check_effort(fsy_effort effort)
{
    if (effort.rounds < 0 || effort.rounds > FSY_MAX_EFFORT || effort.searches < 0 ||
        effort.searches > FSY_MAX_EFFORT)
        return status_fail(FSY_BAD_ARGUMENT, "%d rounds of %d searches: use 0 to %d of each",
                           effort.rounds, effort.searches, FSY_MAX_EFFORT);
    if (effort.stop_threshold < 0)
        return status_fail(FSY_BAD_ARGUMENT, "the stop threshold is %d; use 0 or more",
                           effort.stop_threshold);
    return FSY_OK;
}

fsy_status check_params(const fsy_params *given, fsy_params *params)
{
    *params = fsy_default_params();
    fsy_status status = growable_read(params, sizeof *params, given, "params");
    if (status != FSY_OK)
        return status;
    if (params->patch_size < 3 || params->patch_size > FSY_MAX_PATCH_SIZE ||
        params->patch_size % 2 == 0)
        return status_fail(FSY_BAD_ARGUMENT, "the patch size is %d; use an odd size from 3 to %d",
                           params->patch_size, FSY_MAX_PATCH_SIZE);
    if (params->levels < 0 || (params->levels == 0 && params->level_efforts))
        return status_fail(FSY_BAD_ARGUMENT, "%d pyramid levels: use 1 or more", params->levels);
    if ((unsigned)params->vote > FSY_VOTE_WEIGHTED)
        return status_fail(FSY_BAD_ARGUMENT, "the vote mode %d is unknown", (int)params->vote);
    if ((unsigned)params->preset > FSY_PRESET_BEST)
        return status_fail(FSY_BAD_ARGUMENT, "the preset %d is unknown", (int)params->preset);
    status = check_weight(params->uniformity, "the uniformity", "");
    if (status == FSY_OK && !params->level_efforts)
        status = check_effort(params->effort);
    for (int i = 0; params->level_efforts && i < params->levels && status == FSY_OK; i++)
        status = check_effort(params->level_efforts[i]);
    return status;
}

static fsy_status check_sized(const fsy_image *image, const char *name, int width, int height,
                              const char *other_name)
{
    fsy_status status = image_check(image, name);
    return status == FSY_OK ? image_check_size(image, name, width, height, other_name) : status;
}

static fsy_status check_modulation(const fsy_guide *guide, int number)
{
    const fsy_image *modulation = &guide->modulation;
    if (!modulation->pixels)
        return FSY_OK;
    char name[NAME_CAPACITY];
    snprintf(name, sizeof name, "the modulation of guide %d", number);
    if (modulation->channels != 1 && modulation->channels != guide->source.channels)
        return status_fail(FSY_BAD_ARGUMENT, "%s has %d channels; use 1 or the guide's %d", name,
                           modulation->channels, guide->source.channels);
    return check_sized(modulation, name, guide->target.width, guide->target.height, "its target");
}

static fsy_status check_guide(const checked_job *checked, int index)
{
    const fsy_guide *guide = &checked->job.guides[index];
    const fsy_image *style = &checked->job.style;
    char name[NAME_CAPACITY];
    snprintf(name, sizeof name, "the source of guide %d", index + 1);
    fsy_status status = check_sized(&guide->source, name, style->width, style->height, "the style");
    snprintf(name, sizeof name, "the target of guide %d", index + 1);
    if (status == FSY_OK)
        status = check_sized(&guide->target, name, checked->width, checked->height, "the output");
    if (status != FSY_OK)
        return status;
    if (guide->source.channels != guide->target.channels)
        return status_fail(FSY_BAD_ARGUMENT, "%s has %d channels, but its source has %d", name,
                           guide->target.channels, guide->source.channels);
    snprintf(name, sizeof name, "guide %d", index + 1);
    status = check_weights(guide->weight, guide->channel_weights, guide->source.channels, name);
    return status == FSY_OK ? check_modulation(guide, index + 1) : status;
}

static fsy_status check_guides(checked_job *checked)
{
    const fsy_job *job = &checked->job;
    if (job->guide_count < 1 || !job->guides)
        return status_fail(FSY_BAD_ARGUMENT, "the job has no guide; give at least one");
    checked->width = job->guides[0].target.width;
    checked->height = job->guides[0].target.height;
    long channels = 0;
    for (int i = 0; i < job->guide_count; i++) {
        fsy_status status = check_guide(checked, i);
        if (status != FSY_OK)
            return status;
        channels += job->guides[i].source.channels;
    }
    if (channels > FSY_MAX_GUIDE_CHANNELS)
        return status_fail(FSY_BAD_ARGUMENT, "the guides have %ld channels in all; the most is %d",
                           channels, FSY_MAX_GUIDE_CHANNELS);
    return FSY_OK;
}

static fsy_status check_style(const fsy_job *job, int patch_size)
{
    const fsy_image *style = &job->style;
    fsy_status status = image_check(style, "the style");
    if (status != FSY_OK)
        return status;
    if (style->channels > FSY_MAX_STYLE_CHANNELS)
        return status_fail(FSY_BAD_ARGUMENT, "the style has %d channels; the most is %d",
                           style->channels, FSY_MAX_STYLE_CHANNELS);
    if (min_int(style->width, style->height) < patch_size)
        return status_fail(FSY_BAD_ARGUMENT, "the style is %dx%d, too small for a patch size of %d",
                           style->width, style->height, patch_size);
    return check_weights(job->style_weight, job->style_channel_weights, style->channels,
                         "the style");
}

fsy_status check_job(const fsy_job *job, const fsy_params *params, checked_job *checked)
{
    *checked = (checked_job){.job = fsy_default_job()};
    fsy_status status = growable_read(&checked->job, sizeof checked->job, job, "job");
    if (status == FSY_OK)
        status = check_params(params, &checked->params);
    if (status == FSY_OK)
        status = check_style(&checked->job, checked->params.patch_size);
    return status == FSY_OK ? check_guides(checked) : status;
}

fsy_status fsy_check_job(const fsy_job *job, const fsy_params *params)
{
    checked_job checked;
    return check_job(job, params, &checked);
}
