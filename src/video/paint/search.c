#include "video/paint/search.h"

#include "base/text.h"
#include "filter/filter.h"
#include "video/paint/guides.h"

enum { TILE = 4, SETTLE_FETCHES = 24 };

/* Completes the guides, and returns the places that the search starts from. */
static gpu_texture *predict(const paint_search *self, paint_guides *guides)
{
    const tracker *tracker = self->tracker;
    gpu_texture *places = tracker_acquire(tracker, "starting places", GPU_RGBA32F);
    clip_picture *position = &guides->pictures[GUIDE_POSITION],
                 *temporal = &guides->pictures[GUIDE_TEMPORAL];
    *position = (clip_picture){tracker_acquire(tracker, "position guide", GPU_RGBA8), 2};
    *temporal = (clip_picture){tracker_acquire(tracker, "temporal guide", GPU_RGBA8),
                               self->key->picture.channels};
    gpu_run(tracker->gpu, &(gpu_pass){.shader = "paint/start",
                                      .inputs = {{"tracked", tracker->offsets},
                                                 {"carried", self->shown},
                                                 {"anchors", self->anchors},
                                                 {"motion", tracker->motion},
                                                 {"layers", tracker->layers},
                                                 {"key_layers", tracker->key_layers},
                                                 {"colour", tracker->colour},
                                                 {"key_colour", tracker->key_colour, GPU_LINEAR},
                                                 {"gain", tracker->gain, GPU_LINEAR}},
                                      .target = places,
                                      .second_target = position->texture});
    gpu_run(tracker->gpu, &(gpu_pass){.shader = "paint/expect",
                                      .inputs = {{"places", places},
                                                 {"strokes", self->strokes, GPU_LINEAR},
                                                 {"colour", tracker->colour},
                                                 {"gain", tracker->gain, GPU_LINEAR}},
                                      .target = temporal->texture,
                                      .second_target = guides->pictures[GUIDE_COLOUR].texture});
    return places;
}

static void create_source(paint_search *self)
{
    gpu *gpu = self->clip->gpu;
    paint_guides guides = self->key_guides;
    guides.pictures[GUIDE_LAYER] = (clip_picture){self->tracker->key_layers, 1};
    const paint_weight *rows[GUIDE_COUNT];
    synth_example example = {{{self->strokes, self->key->picture.channels}},
                             .guide_count = paint_order_guides(self->clip, &guides, rows)};
    for (int i = 0; i < example.guide_count; i++) {
        const clip_picture *picture = &guides.pictures[rows[i]->guide];
        example.guides[i] = (synth_plane){picture->texture, picture->channels, picture->depth};
    }
    if (gpu_status(gpu) == FSY_OK)
        self->source = synth_source_create(gpu, &example);
    paint_guides_release(gpu, &self->key_guides);
}

static void split_paint(paint_search *self)
{
    gpu *gpu = self->clip->gpu;
    const clip_picture *key = &self->key->picture;
    gpu_texture *primed = clip_acquire(self->clip, "primed key", GPU_RGBA8);
    gpu_texture *paint = tracker_acquire(self->tracker, "paint", GPU_RGBA8);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/prime",
                             .inputs = {{"key", key->texture}},
                             .uniforms = {{"alpha", {filter_alpha_of(key->channels)}}},
                             .target = primed});
    tracker_shrink(self->tracker, primed, paint);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/strokes",
                             .inputs = {{"paint", paint, GPU_LINEAR}},
                             .target = self->strokes,
                             .second_target = self->wash});
    gpu_release(gpu, &primed);
    gpu_release(gpu, &paint);
}

void paint_search_start(paint_search *self, clip_walk *walk, const tracker *tracker,
                        const clip_frame *frame)
{
    gpu *gpu = tracker->gpu;
    int width = tracker->width, height = tracker->height;
    *self = (paint_search){walk->clip, walk->key, tracker};
    const clip_texture rows[] = {
        {&self->strokes, "strokes", GPU_RGBA8, .width = width, height},
        {&self->wash, "wash", GPU_RGBA8, .width = width, height},
        {&self->shown, "shown offsets", GPU_RGBA32F, true, .width = width, height},
        {&self->anchors, "anchors", GPU_RGBA32F, true, .width = width, height},
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        clip_state_add(&walk->state, rows[i]);
    for (int i = 0; i < FSY_MAX_EXTRA_GUIDES; i++)
        self->extra_channels[i] = frame->extras[i].channels;
    gpu_clear(gpu, self->shown);
    gpu_clear(gpu, self->anchors);
    split_paint(self);
    self->key_guides = paint_footage_guides(tracker, frame);
    gpu_texture *places = predict(self, &self->key_guides);
    gpu_release(gpu, &places);
}

void paint_search_release(paint_search *self)
{
    if (self->clip)
        paint_guides_release(self->clip->gpu, &self->key_guides);
    if (self->source)
        synth_source_destroy(self->clip->gpu, self->source);
}

static void check_extras(const paint_search *self, const clip_frame *frame)
{
    for (int guide = 0; guide < self->clip->video.guide_count; guide++)
        if (frame->extras[guide].channels != self->extra_channels[guide])
            gpu_fail(self->clip->gpu, FSY_BAD_ARGUMENT,
                     "guide %d has %d channels at frame %d, but %d at frame %d", guide,
                     frame->extras[guide].channels, frame->number, self->extra_channels[guide],
                     self->key->number);
}

static void modulate(const tracker *tracker, paint_guides *guides)
{
    guides->modulation[GUIDE_TEMPORAL] = tracker_acquire(tracker, "temporal weight", GPU_R8);
    guides->modulation[GUIDE_POSITION] = tracker_acquire(tracker, "position weight", GPU_R8);
    gpu_run(tracker->gpu,
            &(gpu_pass){.shader = "paint/weigh",
                        .inputs = {{"motion", tracker->motion}, {"layers", tracker->layers}},
                        .target = guides->modulation[GUIDE_TEMPORAL],
                        .second_target = guides->modulation[GUIDE_POSITION]});
}

static gpu_texture *find_resting(gpu *gpu, const gpu_texture *places, int spacing)
{
    gpu_texture *resting =
        gpu_acquire(gpu, "resting tiles", divide_up(places->width, TILE * spacing),
                    divide_up(places->height, TILE * spacing), GPU_R8);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/rest",
                             .inputs = {{"places", places}},
                             .uniforms = {{"spacing", {spacing}}},
                             .target = resting});
    return resting;
}

/* The carried places are nearly the answer, and a coarser level would forget them and flicker.
 * Block rounds let matches travel far enough. */
static synth_level_plan plan_level(fsy_preset preset)
{
    if (preset == FSY_PRESET_FAST)
        return (synth_level_plan){.block_rounds = 2, .pixel_rounds = 1, .searches = 1};
    if (preset == FSY_PRESET_BEST)
        return (synth_level_plan){.block_rounds = 4, .pixel_rounds = 2, .searches = 3};
    return (synth_level_plan){.block_rounds = 2, .pixel_rounds = 1, .searches = 2};
}

static float *spread_weight(float *weights, float weight, int channels)
{
    for (int channel = 0; channel < channels; channel++)
        *weights++ = weight / (float)channels;
    return weights;
}

static int patch_size_of(const paint_search *self)
{
    int side = min_int(self->tracker->width, self->tracker->height);
    return min_int(self->clip->params.patch_size, (side - 1) | 1);
}

static synth_result synthesise(const paint_search *self, paint_guides guides, synth_target *target,
                               int frame)
{
    const fsy_video_params *params = &self->clip->params;
    guides.pictures[GUIDE_LAYER] = (clip_picture){self->tracker->layers, 1};
    const uint32_t seeds[] = {params->seed, (uint32_t)self->key->number, (uint32_t)frame};
    synth_settings settings = {
        .uniformity = params->uniformity,
        .patch_size = patch_size_of(self),
        .level_count = 1,
        .field_only = true,
        .levels = {plan_level(params->preset)},
        .seed = (uint32_t)hash_bytes(HASH_START, seeds, sizeof seeds),
    };
    spread_weight(settings.style_weights, params->style_weight, self->key->picture.channels);
    const paint_weight *rows[GUIDE_COUNT];
    float *weights = settings.guide_weights;
    for (int i = 0, count = paint_order_guides(self->clip, &guides, rows); i < count; i++) {
        const clip_picture *picture = &guides.pictures[rows[i]->guide];
        target->guides[i] = picture->texture;
        if (guides.modulation[rows[i]->guide])
            target->modulation[i] = (synth_plane){guides.modulation[rows[i]->guide], 1};
        weights = spread_weight(weights, paint_weight_of(params, rows[i]) * rows[i]->scale,
                                picture->channels);
        gpu_show_final(self->clip->gpu, (gpu_view){rows[i]->view, picture->texture, GPU_VIEW_COLOUR,
                                                   picture->channels});
    }
    synth_result result = {0};
    synth_run(self->clip->gpu, self->source, target, &settings, &result);
    return result;
}

gpu_uniform paint_colour_share(const fsy_video_params *params)
{
    double others = params->style_weight + params->position_weight + params->edge_weight +
                    params->temporal_weight;
    double colour = params->colour_weight;
    return (gpu_uniform){"colour_share", {colour > 0 ? colour / (colour + others) : 0}};
}

static void settle(paint_search *self, const clip_frame *frame, const synth_target *target,
                   const gpu_texture *positions, const gpu_texture *field)
{
    const tracker *tracker = self->tracker;
    gpu *gpu = tracker->gpu;
    gpu_texture *settled = tracker_acquire(tracker, "settled offsets", GPU_RGBA32F);
    gpu_texture *anchors = tracker_acquire(tracker, "anchors", GPU_RGBA32F);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/settle",
                             .inputs = {{"field", field},
                                        {"resting", target->resting[0]},
                                        {"carried", self->shown},
                                        {"tracked", tracker->offsets},
                                        {"motion", tracker->motion},
                                        {"slopes", frame->pyramid.levels[tracker->level].slopes},
                                        {"key_slopes", tracker->key_slopes, GPU_LINEAR},
                                        {"gain", tracker->gain, GPU_LINEAR}},
                             .uniforms = {{"patch_size", {patch_size_of(self)}},
                                          paint_colour_share(&self->clip->params)},
                             .target = settled,
                             .fetches = SETTLE_FETCHES});
    gpu_run(gpu, &(gpu_pass){.shader = "paint/knit",
                             .inputs = {{"settled", settled},
                                        {"tracked", tracker->offsets},
                                        {"anchors", self->anchors},
                                        {"places", target->start_field},
                                        {"positions", positions},
                                        {"motion", tracker->motion}},
                             .target = self->shown,
                             .second_target = anchors});
    gpu_release(gpu, &settled);
    gpu_release(gpu, &self->anchors);
    self->anchors = anchors;
}

void paint_search_step(paint_search *self, const clip_frame *frame)
{
    const tracker *tracker = self->tracker;
    gpu *gpu = tracker->gpu;
    check_extras(self, frame);
    if (gpu_status(gpu) != FSY_OK)
        return;
    if (!self->source)
        create_source(self);
    gpu_begin_group(gpu, "guides");
    tracker_carry(tracker, &self->shown);
    tracker_carry(tracker, &self->anchors);
    paint_guides guides = paint_footage_guides(tracker, frame);
    gpu_texture *places = predict(self, &guides);
    gpu_texture *tiles = find_resting(gpu, places, 1), *block_tiles = find_resting(gpu, places, 2);
    modulate(tracker, &guides);
    gpu_end_group(gpu);

    synth_target target = {tracker->width, tracker->height, .start_field = places,
                           .resting = {tiles, block_tiles}};
    synth_result matched = synthesise(self, guides, &target, frame->number);
    if (gpu_status(gpu) == FSY_OK)
        settle(self, frame, &target, guides.pictures[GUIDE_POSITION].texture, matched.field);
    synth_result_release(gpu, &matched);
    paint_guides_release(gpu, &guides);
    gpu_release(gpu, &places);
    gpu_release(gpu, &tiles);
    gpu_release(gpu, &block_tiles);
}
