#include "video/paint/search.h"

#include "track/register.h"
#include "video/paint/silhouette.h"

/* See shaders/paint/modulate.glsl for the weights, and vet.glsl for the slack. */
typedef struct matte_trust {
    double near, far, slack;
} matte_trust;

/* Where no outline is drawn, the paint at the subject's edge is like any other, such as an eye that
 * turns into view, and the silhouette has only to keep the two sides apart. */
static const matte_trust TRUST[] = {
    [PAINT_MATTE_GIVEN] = {1, 1, 0.08},
    [PAINT_MATTE_OUTLINED] = {0.42, 0.35, 0.3},
    [PAINT_MATTE_FOUND] = {0.02, 0.04, 0.03},
};

enum { CARRY_FETCHES = 24 };

/* One frame's work. */
typedef struct step {
    paint_search *search;
    const tracker *tracker;
    gpu *gpu;
    paint_guides guides;
    gpu_texture *silhouette;
    const gpu_texture *offsets; /* the tracker's, and the plate's where that shows */
    paint_widened widened;
    gpu_texture *vetted, *places, *open_levels; /* see vet.glsl, carry.glsl and reopen.glsl */
} step;

static paint_guides describe(const tracker *tracker, const clip_frame *frame, paint_medium medium,
                             const gpu_texture *matte, gpu_texture **distance)
{
    paint_guides guides = paint_describe_frame(tracker, frame, medium);
    paint_silhouette silhouette = paint_trace_silhouette(tracker, matte);
    guides.pictures[GUIDE_MASK] = (clip_picture){silhouette.guide, 1};
    gpu_release(tracker->gpu, distance);
    *distance = silhouette.distance;
    return guides;
}

void paint_search_start(paint_search *self, clip_walk *walk, const tracker *tracker,
                        const clip_frame *frame, const gpu_texture *key_matte, paint_medium medium)
{
    int width = tracker->width, height = tracker->height;
    *self = (paint_search){tracker};
    const clip_texture rows[] = {
        {&self->key_silhouette, "key's silhouette", GPU_R32F, .width = width, height},
        {&self->rim, "rim", GPU_R8, .width = width, height},
        {&self->glide, "glide", GPU_RGBA32F, true, .width = width, height},
        {&self->front, "front offsets", GPU_RGBA32F, true, .width = width, height},
        {&self->shown, "shown offsets", GPU_RGBA32F, .width = width, height},
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        clip_state_add(&walk->state, rows[i]);
    gpu_clear(tracker->gpu, self->glide);
    gpu_clear(tracker->gpu, self->front);
    gpu_clear(tracker->gpu, self->shown);
    self->source = paint_source_create(
        tracker, walk->key, describe(tracker, frame, medium, key_matte, &self->key_silhouette),
        medium);
    paint_find_rim(tracker, self->key_silhouette, self->source.paint, self->rim);
    paint_plate_start(&self->plate, walk, &self->source, self->key_silhouette, self->rim);
}

/* A new texture of cells. */
static gpu_texture *pool(gpu *gpu, const gpu_texture *values)
{
    gpu_texture *cells = track_acquire_cells(gpu, "pooled", values);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/pool",
                             .inputs = {{"values", values, GPU_LINEAR}},
                             .target = cells});
    return cells;
}

static void modulate(step *step, paint_matte matte)
{
    const tracker *tracker = step->tracker;
    gpu_texture **weights = step->guides.modulation;
    const matte_trust *trust = &TRUST[matte.kind];
    weights[GUIDE_TEMPORAL] = tracker_acquire(tracker, "temporal weight", GPU_R8);
    weights[GUIDE_MASK] = tracker_acquire(tracker, "mask weight", GPU_R8);
    gpu_run(step->gpu, &(gpu_pass){.shader = "paint/modulate",
                                   .inputs = {{"motion", tracker->motion},
                                              {"silhouette", step->silhouette},
                                              {"sureness", matte.sureness}},
                                   .uniforms = {{"weights", {trust->near, trust->far}}},
                                   .target = weights[GUIDE_TEMPORAL],
                                   .second_target = weights[GUIDE_MASK]});
}

static void vet(step *step, const clip_frame *frame, paint_matte_kind kind)
{
    const tracker *tracker = step->tracker;
    const paint_search *search = step->search;
    step->vetted = tracker_acquire(tracker, "vetted", GPU_RGBA8);
    gpu_run(
        step->gpu,
        &(gpu_pass){.shader = "paint/vet",
                    .inputs = {{"offsets", step->offsets},
                               {"widened", step->widened.offsets},
                               {"layers", tracker->layers},
                               {"slopes", frame->pyramid.levels[tracker->level].gradients},
                               {"silhouette", step->silhouette},
                               {"mask_weight", step->guides.modulation[GUIDE_MASK]},
                               {"steer", step->guides.steer},
                               {"key_silhouette", search->key_silhouette, GPU_LINEAR},
                               {"rim", search->rim, GPU_LINEAR},
                               {"key_steer", search->source.guides.steer, GPU_LINEAR}},
                    .uniforms = {{"slack", {TRUST[kind].slack}},
                                 {"is_steered",
                                  {(kind == PAINT_MATTE_GIVEN && tracker->clip->video.has_masks) ||
                                   tracker->clip->video.guide_count > 0}}},
                    .target = step->vetted});
    gpu_show_final(step->gpu, (gpu_view){"vetted", step->vetted, GPU_VIEW_COLOUR, 3});
}

static void glide(const step *step)
{
    gpu_texture *last = step->search->glide;
    step->search->glide = tracker_acquire(step->tracker, "glide", GPU_RGBA32F);
    gpu_run(step->gpu,
            &(gpu_pass){.shader = "paint/glide",
                        .inputs = {{"last", last, GPU_LINEAR}, {"motion", step->widened.motion}},
                        .target = step->search->glide});
    gpu_release(step->gpu, &last);
}

/* Finds the start of the search, and where it may change that. */
static void carry(step *step)
{
    const tracker *tracker = step->tracker;
    const paint_source *source = &step->search->source;
    gpu *gpu = step->gpu;
    gpu_texture *pooled = pool(gpu, step->vetted);
    gpu_texture *reasons = tracker_acquire(tracker, "reasons to search", GPU_RGBA32F);
    step->places = tracker_acquire(tracker, "starting places", GPU_RGBA32F);
    paint_run_with_misfit(&step->search->source, &step->guides,
                          (gpu_pass){.shader = "paint/carry",
                                     .label = "carry paint",
                                     .inputs = {{"front", step->search->front},
                                                {"widened", step->widened.offsets},
                                                {"glide", step->search->glide},
                                                {"widened_motion", step->widened.motion},
                                                {"rim", step->search->rim, GPU_LINEAR},
                                                {"motion", tracker->motion},
                                                {"vetted", step->vetted},
                                                {"pooled", pooled, GPU_LINEAR}},
                                     .target = step->places,
                                     .second_target = reasons,
                                     .fetches = CARRY_FETCHES});
    gpu_release(gpu, &pooled);
    pooled = pool(gpu, reasons);
    clip_picture *temporal = &step->guides.pictures[GUIDE_TEMPORAL];
    *temporal = (clip_picture){tracker_acquire(tracker, "temporal guide", GPU_RGBA8),
                               source->key->picture.channels};
    step->open_levels = tracker_acquire(tracker, "open levels", GPU_R8);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/reopen",
                             .inputs = {{"places", step->places},
                                        {"pooled", pooled, GPU_LINEAR},
                                        {"own_reasons", reasons},
                                        {"strokes", source->strokes, GPU_LINEAR}},
                             .target = step->open_levels,
                             .second_target = temporal->texture});
    gpu_show_final(
        gpu, (gpu_view){"open levels", step->open_levels, GPU_VIEW_HEAT, .range = {4.0f / 255}});
    gpu_release(gpu, &pooled);
    gpu_release(gpu, &reasons);
}

const char *paint_seam_defines(const tracker *tracker)
{
    return tracker_extra_levels(tracker->clip) > 0 ? "#define FINE_NODES\n" : "";
}

/* Takes over `settled`. */
static void knit(const step *step, gpu_texture *settled, gpu_texture *target)
{
    gpu_run(step->gpu, &(gpu_pass){.shader = "paint/knit",
                                   .defines = paint_seam_defines(step->tracker),
                                   .inputs = {{"settled", settled}},
                                   .target = target});
    gpu_release(step->gpu, &settled);
}

static void settle(const step *step, const gpu_texture *field)
{
    paint_search *search = step->search;
    gpu_texture *front = tracker_acquire(step->tracker, "settled offsets", GPU_RGBA32F);
    gpu_texture *shown = tracker_acquire(step->tracker, "settled offsets", GPU_RGBA32F);
    paint_run_with_misfit(
        &step->search->source, &step->guides,
        (gpu_pass){.shader = "paint/settle",
                   .label = "settle paint",
                   .inputs = {{"field", field},
                              {"places", step->places},
                              {"open_levels", step->open_levels},
                              {"offsets", step->offsets},
                              {"vetted", step->vetted},
                              {"rim", search->rim, GPU_LINEAR}},
                   .uniforms = {{"radius", {paint_patch_radius(&search->source)}}},
                   .target = front,
                   .second_target = shown});
    knit(step, front, search->front);
    knit(step, shown, search->shown);
}

paint_guides paint_search_step(paint_search *self, const clip_frame *frame, paint_matte matte)
{
    gpu *gpu = self->tracker->gpu;
    step step = {self, self->tracker, gpu};
    gpu_begin_group(gpu, "guides");
    step.guides =
        describe(self->tracker, frame, self->source.medium, matte.cover, &step.silhouette);
    gpu_texture *uncovered = paint_uncover(&self->plate, self->tracker, step.silhouette);
    step.offsets = uncovered ? uncovered : self->tracker->offsets;
    step.widened = paint_widen(self->tracker, step.offsets, step.silhouette, matte.sureness);
    modulate(&step, matte);
    vet(&step, frame, matte.kind);
    glide(&step);
    carry(&step);
    gpu_end_group(gpu);
    gpu_texture *field =
        paint_match(&self->source, &step.guides, frame->number, step.places, step.open_levels);
    settle(&step, field);
    gpu_texture **textures[] = {
        &field,       &step.silhouette, &step.widened.offsets, &step.widened.motion,
        &step.vetted, &step.places,     &step.open_levels,     &uncovered};
    for (int i = 0; i < COUNT_OF(textures); i++)
        gpu_release(gpu, textures[i]);
    return step.guides;
}
