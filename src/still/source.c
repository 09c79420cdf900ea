/* Puts a job's example on the device, or finds it there from the job before. */
#include "base/hash.h"
#include "still/still.h"

#include "base/binary_mask.h"
#include "base/maths.h"

synth_plane plane_of_image(const gpu_texture *texture, const fsy_image *image, int first_channel)
{
    return (synth_plane){texture, min_int(image->channels - first_channel, 4), image->depth};
}

void kept_source_release(gpu *gpu, kept_source *source)
{
    synth_source_destroy(gpu, source->packed);
    for (int i = 0; i < SYNTH_STYLE_PLANES; i++)
        gpu_release(gpu, &source->style[i]);
    gpu_release(gpu, &source->excluded);
    *source = (kept_source){0};
}

static fsy_depth matching_depth(const fsy_guide *guide)
{
    return guide->source.depth > guide->target.depth ? guide->source.depth : guide->target.depth;
}

/* The same pixels are packed differently for a deeper target, or with other copies. */
static uint64_t source_key(const fsy_job *job)
{
    if (job->source_id == 0)
        return 0;
    const fsy_image *style = &job->style;
    int shape[] = {style->width,
                   style->height,
                   style->channels,
                   (int)style->depth,
                   job->rotations,
                   job->mirror,
                   job->source_mask.pixels != NULL};
    uint64_t key = hash_bytes(HASH_START, &job->source_id, sizeof job->source_id);
    key = hash_bytes(key, shape, sizeof shape);
    for (int i = 0; i < job->guide_count; i++) {
        int guide_shape[] = {job->guides[i].source.channels, (int)matching_depth(&job->guides[i])};
        key = hash_bytes(key, guide_shape, sizeof guide_shape);
    }
    return key;
}

static int upload_copies(gpu *gpu, const atlas *atlas, const char *label, const fsy_image *image,
                         gpu_texture **textures, synth_plane *planes)
{
    int count = gpu_upload_all(gpu, label, image, textures);
    for (int i = 0; i < count; i++) {
        if (atlas->copies > 1) {
            gpu_texture *original = textures[i];
            textures[i] = atlas_of_plane(gpu, atlas, label, original);
            gpu_release(gpu, &original);
        }
        planes[i] = plane_of_image(textures[i], image, 4 * i);
    }
    return count;
}

static synth_mask upload_exclusion(gpu *gpu, const checked_job *checked, kept_source *source)
{
    const atlas *atlas = &checked->atlas;
    double usable_share = 1.0;
    if (checked->excluded.pixels) {
        source->excluded = gpu_upload(gpu, "excluded pixels", &checked->excluded, 0);
        usable_share -= (float)binary_mask_marked_share(&checked->excluded);
    }
    if (atlas->copies > 1) {
        gpu_texture *original = source->excluded;
        source->excluded = atlas_of_exclusion(gpu, atlas, original);
        gpu_release(gpu, &original);
        usable_share *= (double)atlas->copies * atlas->original_width * atlas->original_height /
                        ((double)atlas->width * atlas->height);
    }
    return (synth_mask){source->excluded, (float)(1.0 - usable_share)};
}

void kept_source_load(gpu *gpu, const checked_job *checked, kept_source *source)
{
    const fsy_job *job = &checked->job;
    uint64_t key = source_key(job);
    if (source->packed && key != 0 && key == source->key)
        return;
    kept_source_release(gpu, source);
    source->key = key;
    synth_example example = {.excluded = upload_exclusion(gpu, checked, source)};
    upload_copies(gpu, &checked->atlas, "style", &job->style, source->style, example.style);
    gpu_texture *guides[FSY_MAX_GUIDE_CHANNELS] = {0};
    for (int i = 0; i < job->guide_count; i++) {
        int first = example.guide_count;
        example.guide_count +=
            upload_copies(gpu, &checked->atlas, "source guide", &job->guides[i].source,
                          &guides[first], &example.guides[first]);
        for (int plane = first; plane < example.guide_count; plane++)
            example.guides[plane].depth = matching_depth(&job->guides[i]);
    }
    source->packed = synth_source_create(gpu, &example);
    for (int plane = 0; plane < example.guide_count; plane++)
        gpu_release(gpu, &guides[plane]);
}
