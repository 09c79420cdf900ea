#include "video/paint/feather.h"

#include "filter/filter.h"

enum { FEATHER_FETCHES = 80 };

#define STROKE_UNITS 0.9 /* the blur that parts strokes from tone */
#define LEAST_SOFT_SHARE 0.02

void paint_feather_start(paint_feather *self, clip_walk *walk, const tracker *tracker,
                         const paint_survey *survey)
{
    *self = (paint_feather){survey->softness};
    if (walk->clip->params.is_draft || survey->medium.soft < LEAST_SOFT_SHARE)
        return;
    const clip_picture *key = &walk->key->picture;
    int alpha = filter_alpha_of(key->channels);
    clip_state_add(&walk->state, (clip_texture){&self->tones, "tones", GPU_RGBA16F,
                                                .width = tracker->width, tracker->height});
    gpu_texture *shrunk = tracker_acquire(tracker, "shrunk key", GPU_RGBA16F);
    filter_resize_light(tracker->gpu, key->texture, alpha, shrunk);
    filter_blur(tracker->gpu, shrunk, alpha, (float)(STROKE_UNITS * paint_unit(tracker)),
                self->tones);
    gpu_release(tracker->gpu, &shrunk);
}

gpu_texture *paint_feather_step(const paint_feather *self, const paint_search *search,
                                const paint_guides *guides)
{
    if (!self->tones)
        return NULL;
    const tracker *tracker = search->tracker;
    const paint_source *source = &search->source;
    gpu_texture *feathers = tracker_acquire(tracker, "feathers", GPU_RGBA16F);
    paint_run_with_guide_error(
        source, guides,
        (gpu_pass){.shader = "paint/feather",
                   .inputs = {{"nnf", search->nnf},
                              {"offsets", tracker->offsets},
                              {"tones", self->tones, GPU_LINEAR},
                              {"softness", self->softness, GPU_LINEAR}},
                   .uniforms = {{"unit", {paint_unit(tracker)}},
                                {"alpha", {filter_alpha_of(source->key->picture.channels)}}},
                   .target = feathers,
                   .fetches = FEATHER_FETCHES});
    return feathers;
}
