/* Reads and checks what a caller passes to fsy_synthesize(). */
#include "base/settings.h"
#include "still/still.h"

#include "base/curve.h"
#include "base/maths.h"
#include "base/status.h"

#include <stdio.h>

/* Far above any useful weight, and low enough that errors stay finite. */
#define MAX_WEIGHT 1e12f
#define NAME_CAPACITY 64

fsy_job fsy_default_job(void)
{
    return (fsy_job){.style_weight = 1.0f, .rotations = 1};
}

fsy_params fsy_default_params(void)
{
    return (fsy_params){
        .uniformity = 3500.0f,
        .patch_size = 5,
        .effort = {.rounds = 6, .searches = 4, .stop_threshold = 5},
    };
}

fsy_result fsy_default_result(void)
{
    return (fsy_result){0};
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

fsy_status check_synthesis_params(const fsy_params *given, fsy_params *params)
{
    *params = given ? *given : fsy_default_params();
    fsy_status status = check_patch_size(params->patch_size);
    if (status == FSY_OK)
        status = check_preset(params->preset);
    if (status != FSY_OK)
        return status;
    if (params->levels < 0 || (params->levels == 0 && params->level_efforts))
        return status_fail(FSY_BAD_ARGUMENT, "%d pyramid levels: use 1 or more", params->levels);
    if ((unsigned)params->vote > FSY_VOTE_WEIGHTED)
        return status_fail(FSY_BAD_ARGUMENT, "the vote mode %d is unknown", (int)params->vote);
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

static fsy_status check_guides(const checked_job *checked)
{
    const fsy_job *job = &checked->job;
    long channels = 0;
    fsy_light lights = job->light;
    for (int i = 0; i < job->guide_count; i++) {
        fsy_status status = check_guide(checked, i);
        if (status != FSY_OK)
            return status;
        channels += job->guides[i].source.channels;
        lights |= job->guide_lights ? job->guide_lights[i] : 0;
    }
    if (channels > FSY_MAX_GUIDE_CHANNELS)
        return status_fail(FSY_BAD_ARGUMENT, "the guides have %ld channels in all; the most is %d",
                           channels, FSY_MAX_GUIDE_CHANNELS);
    return light_check(lights);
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

static fsy_status find_output_size(checked_job *checked)
{
    const fsy_job *job = &checked->job;
    if (job->guide_count < 0 || (job->guide_count > 0 && !job->guides))
        return status_fail(FSY_BAD_ARGUMENT, "the job counts %d guides, but has none",
                           job->guide_count);
    if (job->guide_count > 0 && !job->guides[0].target.pixels)
        return status_fail(FSY_BAD_ARGUMENT, "the target of guide 1 is missing");
    fsy_image shape = {job->width, job->height, 1};
    if (job->guide_count > 0)
        shape = job->guides[0].target;
    else if (job->initial.pixels)
        shape = job->initial;
    else if (job->width == 0 && job->height == 0)
        return status_fail(FSY_BAD_ARGUMENT, "the job has no guide; give one, or an output size");
    checked->width = shape.width;
    checked->height = shape.height;
    fsy_status status = image_check_shape(&(fsy_image){shape.width, shape.height, 1}, "the output");
    int patch_size = checked->params.patch_size;
    if (status == FSY_OK && job->tile && min_int(shape.width, shape.height) < patch_size)
        return status_fail(FSY_BAD_ARGUMENT, "a tile of %dx%d is too small for a patch size of %d",
                           shape.width, shape.height, patch_size);
    return status;
}

static fsy_status check_mask(const fsy_image *mask, const char *name, int width, int height,
                             const char *other_name)
{
    if (!mask->pixels)
        return FSY_OK;
    fsy_status status = image_check_picture(mask, name);
    return status == FSY_OK ? image_check_size(mask, name, width, height, other_name) : status;
}

static fsy_status check_masks(const checked_job *checked)
{
    const fsy_job *job = &checked->job;
    const fsy_image *style = &job->style, *initial = &job->initial;
    if (!job->target_mask.pixels != !initial->pixels)
        return status_fail(FSY_BAD_ARGUMENT, "a target mask and an initial image go together");
    fsy_status status =
        check_mask(&job->source_mask, "the source mask", style->width, style->height, "the style");
    if (status != FSY_OK || !initial->pixels)
        return status;
    if (initial->channels != style->channels || initial->depth != style->depth)
        return status_fail(FSY_BAD_ARGUMENT,
                           "the initial image needs the style's channels and depth");
    status =
        check_sized(initial, "the initial image", checked->width, checked->height, "the output");
    return status == FSY_OK ? check_mask(&job->target_mask, "the target mask", checked->width,
                                         checked->height, "the output")
                            : status;
}

static fsy_status check_copies(checked_job *checked)
{
    const fsy_job *job = &checked->job;
    if (job->rotations < 1 || job->rotations > FSY_MAX_ROTATIONS)
        return status_fail(FSY_BAD_ARGUMENT, "%d rotations: use 1 to %d", job->rotations,
                           FSY_MAX_ROTATIONS);
    checked->atlas = atlas_layout(job->style.width, job->style.height, job->rotations, job->mirror);
    if (checked->atlas.copies == 1)
        return FSY_OK;
    return image_check_shape(&(fsy_image){checked->atlas.width, checked->atlas.height, 1},
                             "the style with its turned and flipped copies");
}

fsy_status check_job(const fsy_job *job, const fsy_params *params, checked_job *checked)
{
    *checked = (checked_job){.job = job ? *job : fsy_default_job()};
    fsy_status status = check_synthesis_params(params, &checked->params);
    if (status == FSY_OK)
        status = check_style(&checked->job, checked->params.patch_size);
    if (status == FSY_OK)
        status = find_output_size(checked);
    if (status == FSY_OK)
        status = check_guides(checked);
    if (status == FSY_OK)
        status = check_masks(checked);
    if (status == FSY_OK)
        status = check_copies(checked);
    return status == FSY_OK ? survey_masks(checked) : status;
}

void checked_job_free(checked_job *checked)
{
    fsy_image_free(&checked->excluded);
    fsy_image_free(&checked->wanted);
}
