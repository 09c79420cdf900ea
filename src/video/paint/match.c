#include "video/paint/match.h"

#include "base/text.h"

static void pack(paint_source *source)
{
    gpu *gpu = source->clip->gpu;
    paint_guides guides = source->guides;
    guides.pictures[GUIDE_LAYER] = (clip_picture){source->tracker->key_layers, 1};
    const paint_weight *rows[GUIDE_COUNT];
    synth_example example = {{source->strokes},
                             .guide_count = paint_order_guides(source->clip, &guides, rows)};
    for (int i = 0; i < example.guide_count; i++) {
        const clip_picture *picture = &guides.pictures[rows[i]->guide];
        example.guides[i] = (synth_plane){picture->texture, picture->channels, picture->depth};
    }
    for (int i = 0; i < FSY_MAX_EXTRA_GUIDES; i++)
        source->extra_channels[i] = guides.pictures[GUIDE_EXTRA + i].channels;
    if (gpu_status(gpu) == FSY_OK)
        source->packed = synth_source_create(gpu, &example);
    paint_guides_release(gpu, &source->guides);
}

void paint_source_release(paint_source *source)
{
    if (!source->clip)
        return;
    paint_guides_release(source->clip->gpu, &source->guides);
    synth_source_destroy(source->clip->gpu, source->packed);
}

static void check_extras(const paint_source *source, const paint_guides *guides, int frame)
{
    for (int i = 0; i < source->clip->video.guide_count; i++)
        if (guides->pictures[GUIDE_EXTRA + i].channels != source->extra_channels[i])
            gpu_fail(source->clip->gpu, FSY_BAD_ARGUMENT,
                     "guide %d has %d channels at frame %d, but %d at frame %d", i,
                     guides->pictures[GUIDE_EXTRA + i].channels, frame, source->extra_channels[i],
                     source->key->number);
}

/* The carried places are nearly the answer, and a coarser level would forget them and flicker.
 * Block rounds let matches travel far enough. */
static synth_level_plan plan_level(fsy_preset preset)
{
    if (preset == FSY_PRESET_FAST)
        return (synth_level_plan){
            .block_rounds = 2, .pixel_rounds = 1, .searches = 1, .only_mends = true};
    if (preset == FSY_PRESET_BEST)
        return (synth_level_plan){.block_rounds = 4, .pixel_rounds = 2, .searches = 3};
    return (synth_level_plan){
        .block_rounds = 3, .pixel_rounds = 1, .searches = 1, .only_mends = true};
}

static float *spread_weight(float *weights, float weight, int channels)
{
    for (int channel = 0; channel < channels; channel++)
        *weights++ = weight / (float)channels;
    return weights;
}

uint32_t paint_seed(const paint_source *source, int frame)
{
    const uint32_t seeds[] = {source->clip->params.seed, (uint32_t)source->key->number,
                              (uint32_t)frame};
    return (uint32_t)hash_bytes(HASH_START, seeds, sizeof seeds);
}

int paint_patch_size(const paint_source *source)
{
    int side = min_int(source->tracker->width, source->tracker->height);
    return min_int(source->clip->params.patch_size, (side - 1) | 1);
}

gpu_texture *paint_match(paint_source *source, paint_guides guides, synth_target target, int frame)
{
    const clip *clip = source->clip;
    if (!source->packed)
        pack(source);
    check_extras(source, &guides, frame);
    synth_settings settings = {
        .uniformity = clip->params.uniformity,
        .patch_size = paint_patch_size(source),
        .level_count = 1,
        .field_only = true,
        .levels = {plan_level(clip->params.preset)},
        .seed = paint_seed(source, frame),
    };
    spread_weight(settings.style_weights, clip->params.style_weight, source->strokes.channels);
    guides.pictures[GUIDE_LAYER] = (clip_picture){source->tracker->layers, 1};
    const paint_weight *rows[GUIDE_COUNT];
    float *weights = settings.guide_weights;
    for (int i = 0, count = paint_order_guides(clip, &guides, rows); i < count; i++) {
        const clip_picture *picture = &guides.pictures[rows[i]->guide];
        target.guides[i] = picture->texture;
        if (guides.modulation[rows[i]->guide])
            target.modulation[i] = (synth_plane){guides.modulation[rows[i]->guide], 1};
        weights = spread_weight(weights, paint_weight_of(&clip->params, rows[i]) * rows[i]->scale,
                                picture->channels);
        gpu_show_final(clip->gpu, (gpu_view){rows[i]->view, picture->texture, GPU_VIEW_COLOUR,
                                             picture->channels});
    }
    synth_result result;
    synth_run(clip->gpu, source->packed, &target, &settings, &result);
    gpu_texture *field = result.field;
    result.field = NULL;
    synth_result_release(clip->gpu, &result);
    return field;
}
