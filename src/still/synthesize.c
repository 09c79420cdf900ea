/* One picture: host images to textures, the engine, and back. */
#include "still/synthesize.h"

#include "base/binary_mask.h"
#include "still/curve.h"

/* The textures of a target: guides, modulation, the initial image and the mask. */
typedef struct uploads {
    rect region;
    gpu_texture *textures[2 * FSY_MAX_GUIDE_CHANNELS + SYNTH_STYLE_PLANES + 1];
    int count;
} uploads;

/* Uploads the region's part of an image, which may be that part already. Returns its planes. */
static gpu_texture *const *upload_part(gpu *gpu, uploads *uploads, const char *label,
                                       const fsy_image *image)
{
    fsy_image part = {0};
    if (image->width != uploads->region.width || image->height != uploads->region.height)
        gpu_latch(gpu, image_crop(image, uploads->region, &part));
    gpu_texture **planes = &uploads->textures[uploads->count];
    uploads->count += gpu_upload_all(gpu, label, part.pixels ? &part : image, planes);
    fsy_image_free(&part);
    return planes;
}

static void load_guides(gpu *gpu, const fsy_job *job, uploads *uploads, synth_target *target)
{
    int plane = 0;
    for (int i = 0; i < job->guide_count; i++) {
        const fsy_image *image = &job->guides[i].target, *modulation = &job->guides[i].modulation;
        gpu_texture *const *guides = upload_part(gpu, uploads, "target guide", image);
        gpu_texture *const *scales =
            modulation->pixels ? upload_part(gpu, uploads, "modulation", modulation) : NULL;
        for (int first = 0; first < image->channels; first += 4, plane++) {
            int first_scale = modulation->channels == 1 ? 0 : first;
            target->guides[plane] = guides[first / 4];
            if (scales)
                target->modulation[plane] =
                    plane_of_image(scales[first_scale / 4], modulation, first_scale);
        }
    }
}

static synth_target load_target(gpu *gpu, const checked_job *checked, uploads *uploads)
{
    const fsy_job *job = &checked->job;
    synth_target target = {checked->region.width, checked->region.height, .wraps = job->tile};
    load_guides(gpu, job, uploads, &target);
    if (!checked->wanted.pixels)
        return target;
    target.wanted.texture = *upload_part(gpu, uploads, "wanted pixels", &checked->wanted);
    target.wanted_bounds = binary_mask_bounds(&checked->wanted, image_rect(&checked->wanted));
    target.closes_seam = job->blend_seam;
    target.wanted.marked_share = (float)binary_mask_marked_share(&checked->wanted);
    gpu_texture *const *initial = upload_part(gpu, uploads, "initial image", &job->initial);
    for (int first = 0; first < job->initial.channels; first += 4)
        target.initial[first / 4] = initial[first / 4];
    return target;
}

synth_settings settings_from_params(const fsy_params *params, int levels, bool has_guides)
{
    synth_settings settings = {
        .uniformity = params->uniformity,
        .patch_size = params->patch_size,
        .vote = params->vote,
        .level_count = levels,
        .extra_pass_3x3 = params->extra_pass_3x3,
        .seed = params->seed,
        .callbacks = params->callbacks,
    };
    for (int level = 0; level < levels; level++) {
        fsy_effort effort = params->level_efforts
                                ? params->level_efforts[params->levels - 1 - level]
                                : params->effort;
        settings.levels[level] =
            synth_plan_level(params->preset, effort, params->patch_size, level, has_guides);
    }
    return settings;
}

static synth_settings settings_for(const checked_job *checked, const fsy_result *result)
{
    const fsy_job *job = &checked->job;
    synth_settings settings =
        settings_from_params(&checked->params, checked->levels, job->guide_count > 0);
    settings.measure_error = result->error != NULL;
    settings.safe_x = checked->safe_x;
    settings.safe_y = checked->safe_y;
    synth_spread_weight(settings.style_weights, job->style_weight, job->style_channel_weights,
                        job->style.channels);
    float *weights = settings.guide_weights;
    for (int i = 0; i < job->guide_count; i++)
        weights =
            synth_spread_weight(weights, job->guides[i].weight, job->guides[i].channel_weights,
                                job->guides[i].source.channels);
    return settings;
}

static void run_engine(gpu *gpu, kept_source *source, const checked_job *checked,
                       const fsy_result *result, synth_result *made)
{
    kept_source_load(gpu, checked, source);
    uploads uploads = {checked->region};
    synth_target target = load_target(gpu, checked, &uploads);
    synth_settings settings = settings_for(checked, result);
    synth_run(gpu, source->packed, &target, &settings, made);
    while (uploads.count > 0)
        gpu_release(gpu, &uploads.textures[--uploads.count]);
}

/* A session's first job is run twice, at first only to start all its shaders compiling. */
static void warm_up(gpu *gpu, const checked_job *checked, const fsy_result *result)
{
    if (!gpu_begin_warm_up(gpu))
        return;
    checked_job unwatched = *checked;
    unwatched.params.callbacks = (fsy_callbacks){0};
    kept_source source = {0};
    synth_result made = {0};
    run_engine(gpu, &source, &unwatched, result, &made);
    synth_result_release(gpu, &made);
    kept_source_release(gpu, &source);
    gpu_end_warm_up(gpu);
}

static fsy_status run_job(gpu *gpu, kept_source *source, const checked_job *checked,
                          fsy_result *result)
{
    synth_result made = {0};
    if (gpu_enter(gpu) == FSY_OK && checked->region.width > 0) {
        warm_up(gpu, checked, result);
        run_engine(gpu, source, checked, result, &made);
    }
    if (gpu_status(gpu) == FSY_OK)
        read_result(gpu, checked, &made, result);
    synth_result_release(gpu, &made);
    if (source->key == 0 || gpu_status(gpu) != FSY_OK)
        kept_source_release(gpu, source);
    return gpu_leave(gpu);
}

fsy_status still_synthesize(gpu *gpu, kept_source *source, const fsy_job *job,
                            const fsy_params *params, fsy_result *given_result)
{
    checked_job checked;
    fsy_status status = check_job(job, params, &checked);
    if (status != FSY_OK || !gpu) {
        checked_job_free(&checked);
        return status;
    }
    fsy_result result = *given_result;
    status = image_prepare(&result.image, checked.width, checked.height, checked.job.style.channels,
                           checked.job.style.depth);
    encoded_job encoded = {0};
    if (status == FSY_OK)
        status = encode_job(&checked.job, &result.image, &encoded);
    if (status == FSY_OK)
        status = run_job(gpu, source, &checked, &result);
    if (status == FSY_OK)
        decode_result(&checked.job, &encoded, &result.image);
    encoded_job_free(&encoded);
    const fsy_callbacks *callbacks = &checked.params.callbacks;
    if (status == FSY_OK && checked.region.width == 0 && callbacks->progress)
        callbacks->progress(callbacks->user, 1.0f);
    checked_job_free(&checked);

    if (status == FSY_OK)
        given_result->image = result.image;
    else if (!given_result->image.pixels)
        fsy_image_free(&result.image);
    return status;
}
