#include "video/paint/feather.h"

#include "filter/filter.h"

#include <stdlib.h>

enum { SOFTNESS_FETCHES = 330, FEATHER_FETCHES = 80 };

#define STROKE_UNITS 0.9 /* the blur that parts strokes from tone */
#define LEAST_MEAN_SOFTNESS 0.02

static void read_means(gpu *gpu, const gpu_texture *softness, float means[2])
{
    uint8_t(*cells)[4] = gpu_read_new(gpu, softness);
    int count = softness->width * softness->height;
    for (int channel = 0; channel < 2; channel++) {
        double sum = 0;
        for (int i = 0; cells && i < count; i++)
            sum += cells[i][channel];
        means[channel] = (float)(sum / UINT8_MAX / count);
    }
    free(cells);
}

void paint_feather_start(paint_feather *self, clip_walk *walk, const gpu_texture *tensors,
                         const gpu_texture *to_luma)
{
    gpu *gpu = walk->clip->gpu;
    const clip_picture *key = &walk->key->picture;
    int width = tensors->width, height = tensors->height, alpha = filter_alpha_of(key->channels);
    double unit = paint_unit_of(width, height);
    *self = (paint_feather){0};
    clip_state_add(&walk->state, (clip_texture){&self->softness, "softness", GPU_RGBA8,
                                                .width = to_luma->width, to_luma->height});
    gpu_run(gpu, &(gpu_pass){.shader = "paint/softness",
                             .inputs = {{"tensors", tensors}, {"to_luma", to_luma}},
                             .uniforms = {{"unit", {unit}}},
                             .target = self->softness,
                             .fetches = SOFTNESS_FETCHES});
    gpu_show_final(gpu, (gpu_view){"softness", self->softness, GPU_VIEW_COLOUR, 3});
    float means[2];
    read_means(gpu, self->softness, means);
    self->flat_share = means[1];
    if (walk->clip->params.is_draft || means[0] < LEAST_MEAN_SOFTNESS)
        return;
    clip_state_add(&walk->state,
                   (clip_texture){&self->tones, "tones", GPU_RGBA16F, .width = width, height});
    gpu_texture *shrunk = gpu_acquire(gpu, "shrunk key", width, height, GPU_RGBA16F);
    filter_resize_light(gpu, key->texture, alpha, shrunk);
    filter_blur(gpu, shrunk, alpha, (float)(STROKE_UNITS * unit), self->tones);
    gpu_release(gpu, &shrunk);
}

gpu_texture *paint_feather_step(const paint_feather *self, const paint_search *search,
                                const paint_guides *guides)
{
    if (!self->tones)
        return NULL;
    const tracker *tracker = search->tracker;
    const paint_source *source = &search->source;
    gpu_texture *feathers = tracker_acquire(tracker, "feathers", GPU_RGBA16F);
    paint_run_with_misfit(
        source, guides,
        (gpu_pass){.shader = "paint/feather",
                   .inputs = {{"shown", search->shown},
                              {"offsets", tracker->offsets},
                              {"tones", self->tones, GPU_LINEAR},
                              {"softness", self->softness, GPU_LINEAR}},
                   .uniforms = {{"unit", {paint_unit(tracker)}},
                                {"alpha", {filter_alpha_of(source->key->picture.channels)}}},
                   .target = feathers,
                   .fetches = FEATHER_FETCHES});
    return feathers;
}
