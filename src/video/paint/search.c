#include "video/paint/search.h"

#include "filter/filter.h"
#include "video/paint/recall.h"

#include <string.h>

enum { GATHER_FETCHES = 200, SETTLE_FETCHES = 24 };

/* See shaders/paint/extend.glsl. It varies up to twice this, so that nothing repeats evenly. */
#define LEAST_INSET 0.08

static void find_tracked(paint_search *self, const clip_frame *frame, const gpu_texture *steer)
{
    self->tracked = self->vetoed ? self->vetoed : self->tracker->offsets;
    if (self->vetoed)
        gpu_run(
            self->clip->gpu,
            &(gpu_pass){.shader = "paint/veto",
                        .inputs = {{"offsets", self->tracker->offsets},
                                   {"steer", steer},
                                   {"slopes", frame->pyramid.levels[self->tracker->level].slopes},
                                   {"key_steer", self->key_steer, GPU_LINEAR}},
                        .target = self->vetoed});
    gpu_run(self->clip->gpu, &(gpu_pass){.shader = "paint/all_tracked",
                                         .inputs = {{"tracked", self->tracked}},
                                         .target = self->tracked_tiles});
}

/* Runs a pass that includes shaders/paint/misfit.glsl, with up to four inputs of its own. */
static void run_with_misfit(const paint_search *self, const clip_frame *frame,
                            const paint_guides *guides, gpu_pass pass)
{
    const tracker *tracker = self->tracker;
    const gpu_input inputs[] = {
        {"colour", tracker->colour, GPU_LINEAR},
        {"key_colour", tracker->key_colour, GPU_LINEAR},
        {"gain", tracker->gain, GPU_LINEAR},
        {"slopes", frame->pyramid.levels[tracker->level].slopes},
        {"layers", tracker->layers},
        {"key_layers", tracker->key_layers},
        {"steer", guides->steer},
        {"key_steer", self->key_steer, GPU_LINEAR},
    };
    memcpy(&pass.inputs[GPU_MAX_INPUTS - COUNT_OF(inputs)], inputs, sizeof inputs);
    pass.defines = self->vetoed ? "#define STEERED" : NULL;
    pass.uniforms[0] =
        (gpu_uniform){"colour_scale", {self->clip->params.colour_weight / PAINT_COLOUR_WEIGHT}};
    gpu_run(tracker->gpu, &pass);
}

/* Makes the position guide, and returns the places that the search starts from. */
static gpu_texture *predict(paint_search *self, const clip_frame *frame, paint_guides *guides)
{
    const tracker *tracker = self->tracker;
    clip_picture *position = &guides->pictures[GUIDE_POSITION];
    *position = (clip_picture){tracker_acquire(tracker, "position guide", GPU_RGBA8), 2};
    gpu_texture *places = tracker_acquire(tracker, "starting places", GPU_RGBA32F);
    run_with_misfit(self, frame, guides,
                    (gpu_pass){.shader = "paint/start",
                               .inputs = {{"tracked", self->tracked},
                                          {"carried", self->shown},
                                          {"anchors", self->anchors},
                                          {"motion", tracker->motion}},
                               .target = places,
                               .second_target = position->texture,
                               .plain = {self->tracked_tiles, PAINT_TILE}});
    return places;
}

static void complete_guides(const paint_search *self, const clip_frame *frame,
                            const gpu_texture *places, gpu_tiles idle, paint_guides *guides)
{
    const tracker *tracker = self->tracker;
    clip_picture *temporal = &guides->pictures[GUIDE_TEMPORAL];
    *temporal = (clip_picture){tracker_acquire(tracker, "temporal guide", GPU_RGBA8),
                               self->source.strokes.channels};
    paint_describe_frame(tracker, frame, idle, guides);
    gpu_run(tracker->gpu, &(gpu_pass){.shader = "paint/expect",
                                      .inputs = {{"places", places},
                                                 {"strokes", self->strokes, GPU_LINEAR},
                                                 {"colour", tracker->colour},
                                                 {"gain", tracker->gain, GPU_LINEAR}},
                                      .target = temporal->texture,
                                      .second_target = guides->pictures[GUIDE_COLOUR].texture,
                                      .idle = idle});
}

static void split_paint(paint_search *self, bool sees_paint)
{
    gpu *gpu = self->clip->gpu;
    const clip_picture *key = &self->source.key->picture;
    gpu_texture *primed = clip_acquire(self->clip, "primed key", GPU_RGBA8);
    gpu_texture *paint = tracker_acquire(self->tracker, "paint", GPU_RGBA8);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/prime",
                             .inputs = {{"key", key->texture}},
                             .uniforms = {{"alpha", {filter_alpha_of(key->channels)}}},
                             .target = primed});
    tracker_shrink(self->tracker, primed, paint);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/strokes",
                             .inputs = {{"paint", paint},
                                        {"key_colour", self->tracker->key_colour},
                                        {"joined", sees_paint ? paint : self->tracker->key_colour}},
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
    paint_guides guides = paint_guides_acquire(walk->clip, tracker, frame);
    *self = (paint_search){walk->clip, tracker};
    const clip_texture rows[] = {
        {&self->strokes, "strokes", GPU_RGBA8, .width = width, height},
        {&self->wash, "wash", GPU_RGBA8, .width = width, height},
        {&self->key_steer, "key's guides", guides.steer->format, .width = guides.steer->width,
         guides.steer->height},
        {&self->tracked_tiles, "tracked tiles", GPU_R8, .width = divide_up(width, PAINT_TILE),
         divide_up(height, PAINT_TILE)},
        {&self->shown, "shown offsets", GPU_RGBA32F, true, .width = width, height},
        {&self->anchors, "anchors", GPU_RGBA32F, true, .width = width, height},
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        clip_state_add(&walk->state, rows[i]);
    if (walk->clip->video.has_masks || walk->clip->video.guide_count > 0)
        clip_state_add(&walk->state, (clip_texture){&self->vetoed, "vetoed offsets", GPU_RGBA32F,
                                                    .width = width, height});
    bool sees_paint = paint_search_sees_paint(walk->clip, walk->key);
    synth_plane strokes = {self->strokes, sees_paint ? walk->key->picture.channels : 3};
    self->source = (paint_source){walk->clip, tracker, walk->key, strokes, guides};
    self->chain = paint_start_chain(self, frame);
    filter_copy(gpu, guides.steer, self->key_steer);
    gpu_clear(gpu, self->shown);
    gpu_clear(gpu, self->anchors);
    split_paint(self, sees_paint);
    find_tracked(self, frame, guides.steer);
    gpu_texture *places = predict(self, frame, &self->source.guides);
    paint_tiles tiles = paint_find_tiles(gpu, places, 1, true);
    complete_guides(self, frame, places, paint_unread_nodes(&tiles), &self->source.guides);
    paint_tiles_release(gpu, &tiles);
    gpu_release(gpu, &places);
}

static void modulate(const tracker *tracker, const gpu_texture *places, gpu_tiles idle,
                     paint_guides *guides)
{
    guides->modulation[GUIDE_TEMPORAL] = tracker_acquire(tracker, "temporal weight", GPU_R8);
    guides->modulation[GUIDE_POSITION] = tracker_acquire(tracker, "position weight", GPU_R8);
    gpu_run(tracker->gpu, &(gpu_pass){.shader = "paint/weigh",
                                      .inputs = {{"motion", tracker->motion},
                                                 {"layers", tracker->layers},
                                                 {"places", places}},
                                      .target = guides->modulation[GUIDE_TEMPORAL],
                                      .second_target = guides->modulation[GUIDE_POSITION],
                                      .idle = idle});
}

gpu_uniform paint_colour_share(const fsy_video_params *params)
{
    double others = params->style_weight + params->position_weight + params->edge_weight +
                    params->temporal_weight;
    double colour = params->colour_weight;
    return (gpu_uniform){"colour_share", {colour > 0 ? colour / (colour + others) : 0}};
}

static void settle(paint_search *self, const clip_frame *frame, const synth_target *target,
                   const gpu_texture *positions, const gpu_texture *field,
                   const gpu_texture *gathered)
{
    const tracker *tracker = self->tracker;
    gpu *gpu = tracker->gpu;
    gpu_texture *settled = tracker_acquire(tracker, "settled offsets", GPU_RGBA32F);
    gpu_texture *anchors = tracker_acquire(tracker, "anchors", GPU_RGBA32F);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/settle",
                             .inputs = {{"field", field},
                                        {"gathered", gathered},
                                        {"places", target->start_field},
                                        {"resting", target->resting[0]},
                                        {"carried", self->shown},
                                        {"tracked", self->tracked},
                                        {"motion", tracker->motion},
                                        {"slopes", frame->pyramid.levels[tracker->level].slopes},
                                        {"key_slopes", tracker->key_slopes, GPU_LINEAR},
                                        {"gain", tracker->gain, GPU_LINEAR}},
                             .uniforms = {{"patch_size", {paint_patch_size(&self->source)}},
                                          paint_colour_share(&self->clip->params)},
                             .target = settled,
                             .plain = {self->tracked_tiles, PAINT_TILE},
                             .fetches = SETTLE_FETCHES});
    gpu_run(gpu, &(gpu_pass){.shader = "paint/knit",
                             .inputs = {{"settled", settled},
                                        {"tracked", self->tracked},
                                        {"anchors", self->anchors},
                                        {"positions", positions},
                                        {"motion", tracker->motion}},
                             .target = self->shown,
                             .second_target = anchors,
                             .plain = {self->tracked_tiles, PAINT_TILE}});
    gpu_release(gpu, &settled);
    gpu_release(gpu, &self->anchors);
    self->anchors = anchors;
}

static void extend(paint_search *self, int frame)
{
    const tracker *tracker = self->tracker;
    gpu_texture *carried = tracker_acquire(tracker, "carried offsets", GPU_RGBA32F);
    gpu_texture *anchors = tracker_acquire(tracker, "anchors", GPU_RGBA32F);
    double inset = LEAST_INSET * (1 + paint_seed(&self->source, frame) / (double)UINT32_MAX);
    gpu_run(tracker->gpu, &(gpu_pass){.shader = "paint/extend",
                                      .inputs = {{"field", self->shown},
                                                 {"anchors", self->anchors},
                                                 {"motion", tracker->motion},
                                                 {"tracked", self->tracked}},
                                      .uniforms = {{"inset", {inset}}},
                                      .target = carried,
                                      .second_target = anchors,
                                      .plain = {self->tracked_tiles, PAINT_TILE}});
    gpu_release(tracker->gpu, &self->shown);
    gpu_release(tracker->gpu, &self->anchors);
    self->shown = carried;
    self->anchors = anchors;
}

static void search(paint_search *self, const clip_frame *frame, paint_guides *guides)
{
    const tracker *tracker = self->tracker;
    gpu *gpu = tracker->gpu;
    gpu_begin_group(gpu, "guides");
    extend(self, frame->number);
    gpu_texture *places = predict(self, frame, guides);
    paint_tiles tiles =
        paint_find_tiles(gpu, places, paint_patch_size(&self->source), gpu_is_observed(gpu));
    complete_guides(self, frame, places, paint_unread_nodes(&tiles), guides);
    modulate(tracker, places, paint_unread_nodes(&tiles), guides);
    gpu_end_group(gpu);

    const gpu_texture *resting = tiles.resting[0];
    synth_target target = {tracker->width, tracker->height, .start_field = places,
                           .resting = {resting, tiles.resting[1]},
                           .unread = {tiles.unread[0], tiles.unread[1]}};
    gpu_texture *field = paint_match(&self->source, *guides, target, frame->number);
    gpu_texture *gathered =
        gpu_acquire(gpu, "gathered tiles", resting->width, resting->height, GPU_RGBA32F);
    run_with_misfit(self, frame, guides,
                    (gpu_pass){.shader = "paint/gather",
                               .inputs = {{"field", field},
                                          {"places", places},
                                          {"tracked", self->tracked},
                                          {"resting", resting}},
                               .target = gathered,
                               .fetches = GATHER_FETCHES});
    settle(self, frame, &target, guides->pictures[GUIDE_POSITION].texture, field, gathered);
    gpu_release(gpu, &gathered);
    gpu_release(gpu, &field);
    gpu_release(gpu, &places);
    paint_tiles_release(gpu, &tiles);
}

void paint_search_step(paint_search *self, const clip_frame *frame)
{
    paint_guides guides = paint_guides_acquire(self->clip, self->tracker, frame);
    find_tracked(self, frame, guides.steer);
    clip_entry entry = paint_next_entry(self, frame);
    if (!clip_cache_fetch(self->clip, &entry)) {
        search(self, frame, &guides);
        clip_cache_store(self->clip, &entry);
    }
    paint_guides_release(self->clip->gpu, &guides);
}
