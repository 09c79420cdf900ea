/* fsy_synthesize(): host images to textures, the engine, and back. */
#include "api/session.h"
#include "api/synthesize_check.h"
#include "base/growable.h"
#include "base/image.h"
#include "base/maths.h"
#include "base/status.h"

/* The textures that a job uploads besides its style. */
typedef struct uploads {
    gpu_texture *textures[2 * FSY_MAX_GUIDE_CHANNELS];
    int count;
} uploads;

static synth_plane plane_of(const gpu_texture *texture, const fsy_image *image, int first_channel)
{
    return (synth_plane){texture, min_int(image->channels - first_channel, 4), image->depth};
}

static synth_plane upload_plane(gpu *gpu, uploads *uploads, const char *label,
                                const fsy_image *image, int first_channel)
{
    gpu_texture *texture = gpu_upload(gpu, label, image, first_channel);
    uploads->textures[uploads->count++] = texture;
    return plane_of(texture, image, first_channel);
}

static void release_uploads(gpu *gpu, uploads *uploads)
{
    while (uploads->count > 0)
        gpu_release(gpu, &uploads->textures[--uploads->count]);
}

static void release_source(gpu *gpu, kept_source *source)
{
    synth_source_destroy(gpu, source->packed);
    for (int i = 0; i < SYNTH_STYLE_PLANES; i++)
        gpu_release(gpu, &source->style[i]);
    *source = (kept_source){0};
}

static fsy_depth matching_depth(const fsy_guide *guide)
{
    return guide->source.depth > guide->target.depth ? guide->source.depth : guide->target.depth;
}

/* The same source is packed differently for a deeper target. */
static uint64_t source_key(const fsy_job *job)
{
    if (job->source_id == 0)
        return 0;
    const fsy_image *style = &job->style;
    int shape[] = {style->width, style->height, style->channels, (int)style->depth};
    uint64_t key = hash_bytes(HASH_START, &job->source_id, sizeof job->source_id);
    key = hash_bytes(key, shape, sizeof shape);
    for (int i = 0; i < job->guide_count; i++) {
        int guide_shape[] = {job->guides[i].source.channels, (int)matching_depth(&job->guides[i])};
        key = hash_bytes(key, guide_shape, sizeof guide_shape);
    }
    return key;
}

static void load_source(gpu *gpu, const fsy_job *job, kept_source *source)
{
    uint64_t key = source_key(job);
    if (source->packed && key != 0 && key == source->key)
        return;
    release_source(gpu, source);
    source->key = key;
    synth_example example = {0};
    for (int first = 0; first < job->style.channels; first += 4) {
        source->style[first / 4] = gpu_upload(gpu, "style", &job->style, first);
        example.style[first / 4] = plane_of(source->style[first / 4], &job->style, first);
    }
    uploads uploads = {0};
    for (int i = 0; i < job->guide_count; i++) {
        const fsy_guide *guide = &job->guides[i];
        for (int first = 0; first < guide->source.channels; first += 4) {
            synth_plane plane = upload_plane(gpu, &uploads, "source guide", &guide->source, first);
            plane.depth = matching_depth(guide);
            example.guides[example.guide_count++] = plane;
        }
    }
    source->packed = synth_source_create(gpu, &example);
    release_uploads(gpu, &uploads);
}

static synth_target load_target(gpu *gpu, const checked_job *checked, uploads *uploads)
{
    synth_target target = {.width = checked->width, .height = checked->height};
    int plane = 0;
    for (int i = 0; i < checked->job.guide_count; i++) {
        const fsy_guide *guide = &checked->job.guides[i];
        const fsy_image *modulation = &guide->modulation;
        for (int first = 0; first < guide->target.channels; first += 4, plane++) {
            target.guides[plane] =
                upload_plane(gpu, uploads, "target guide", &guide->target, first).texture;
            if (modulation->pixels)
                target.modulation[plane] =
                    first < modulation->channels
                        ? upload_plane(gpu, uploads, "modulation", modulation, first)
                        : target.modulation[plane - 1];
        }
    }
    return target;
}

static float *spread_weight(float *weights, float weight, const float *channel_weights,
                            int channels)
{
    for (int i = 0; i < channels; i++)
        weights[i] = channel_weights ? channel_weights[i] : weight / (float)channels;
    return weights + channels;
}

static synth_settings settings_for(const checked_job *checked)
{
    const fsy_job *job = &checked->job;
    const fsy_params *params = &checked->params;
    synth_settings settings = {
        .uniformity = params->uniformity,
        .patch_size = params->patch_size,
        .vote = params->vote,
        .extra_pass_3x3 = params->extra_pass_3x3,
        .seed = params->seed,
        .callbacks = params->callbacks,
    };
    spread_weight(settings.style_weights, job->style_weight, job->style_channel_weights,
                  job->style.channels);
    float *weights = settings.guide_weights;
    for (int i = 0; i < job->guide_count; i++)
        weights = spread_weight(weights, job->guides[i].weight, job->guides[i].channel_weights,
                                job->guides[i].source.channels);

    int shortest_side = min_int(min_int(job->style.width, job->style.height),
                                min_int(checked->width, checked->height));
    int most_levels = fsy_max_levels(shortest_side, params->patch_size);
    settings.level_count = params->levels ? min_int(params->levels, most_levels) : most_levels;
    for (int level = 0; level < settings.level_count; level++) {
        fsy_effort effort = params->level_efforts
                                ? params->level_efforts[params->levels - 1 - level]
                                : params->effort;
        settings.levels[level] =
            synth_plan_level(params->preset, effort, params->patch_size, level);
    }
    return settings;
}

static gpu_readback *begin_field_read(gpu *gpu, const gpu_texture *field, gpu_format format)
{
    gpu_texture *exported = gpu_acquire(gpu, "exported field", field->width, field->height, format);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "synth/field_export",
                     .label = "field export",
                     .defines = format == GPU_R32F ? "#define ERRORS" : "",
                     .inputs = {{"field", field}},
                     .target = exported,
                 });
    gpu_readback *readback = gpu_begin_read(gpu, exported);
    gpu_release(gpu, &exported);
    return readback;
}

static void read_result(gpu *gpu, const synth_result *made, fsy_result *result)
{
    gpu_readback *planes[SYNTH_STYLE_PLANES];
    for (int i = 0; i < SYNTH_STYLE_PLANES; i++)
        planes[i] = made->image[i] ? gpu_begin_read(gpu, made->image[i]) : NULL;
    gpu_readback *field = result->field ? begin_field_read(gpu, made->field, GPU_RG32UI) : NULL;
    gpu_readback *error = result->error ? begin_field_read(gpu, made->field, GPU_R32F) : NULL;
    for (int i = 0; i < SYNTH_STYLE_PLANES; i++)
        gpu_end_read_image(gpu, planes[i], &result->image, 4 * i);
    gpu_end_read(gpu, field, result->field);
    gpu_end_read(gpu, error, result->error);
}

static fsy_status run_job(fsy_session *session, const checked_job *checked, fsy_result *result)
{
    gpu *gpu = session->gpu;
    gpu_enter(gpu);
    load_source(gpu, &checked->job, &session->source);
    uploads uploads = {0};
    synth_target target = load_target(gpu, checked, &uploads);
    synth_settings settings = settings_for(checked);
    settings.measure_error = result->error != NULL;
    synth_result made = {0};
    if (gpu_status(gpu) == FSY_OK &&
        synth_run(gpu, session->source.packed, &target, &settings, &made) == FSY_OK)
        read_result(gpu, &made, result);
    synth_result_release(gpu, &made);
    release_uploads(gpu, &uploads);
    if (session->source.key == 0 || gpu_status(gpu) != FSY_OK)
        release_source(gpu, &session->source);
    return gpu_leave(gpu);
}

fsy_status fsy_synthesize(fsy_session *session, const fsy_job *job, const fsy_params *params,
                          fsy_result *given_result)
{
    if (!session || !given_result)
        return status_fail(FSY_BAD_ARGUMENT, "fsy_synthesize needs a session and a result");
    checked_job checked;
    fsy_result result = fsy_default_result();
    fsy_status status = check_job(job, params, &checked);
    if (status == FSY_OK)
        status = growable_read(&result, sizeof result, given_result, "result");
    if (status == FSY_OK)
        status = image_prepare(&result.image, checked.width, checked.height,
                               checked.job.style.channels, checked.job.style.depth);
    if (status != FSY_OK)
        return status;

    status = run_job(session, &checked, &result);
    if (status == FSY_OK)
        given_result->image = result.image;
    else if (!given_result->image.pixels)
        fsy_image_free(&result.image);
    return status;
}
