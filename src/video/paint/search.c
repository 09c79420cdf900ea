#include "video/paint/search.h"

#include "track/register.h"
#include "video/paint/silhouette.h"

/* The silhouette's weight near the outline and far from it, and by how many bands the outline may
 * be off before tracked paint is rejected. */
typedef struct matte_trust {
    double near, far, slack;
} matte_trust;

/* Where no outline is drawn, the paint at the subject's edge is like any other, such as an eye that
 * turns into view, and the silhouette has only to keep the two sides apart. */
static const matte_trust TRUST[] = {
    [PAINT_MATTE_GIVEN] = {1, 1, 0.08},
    [PAINT_MATTE_OF_LAYER] = {1, 1, 0.3},
    [PAINT_MATTE_OUTLINED] = {0.42, 0.35, 0.3},
    [PAINT_MATTE_FOUND] = {0.02, 0.04, 0.03},
};

enum { ADVECT_FETCHES = 24 };

/* One frame's work. */
typedef struct step {
    paint_search *search;
    const tracker *tracker;
    gpu *gpu;
    paint_guides guides;
    gpu_texture *silhouette;
    const gpu_texture *offsets; /* the tracker's, and the plate's where that shows */
    paint_widened widened;
    gpu_texture *verdicts, *sources, *open_levels;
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
        {&self->seam_shift, "seam shift", GPU_RGBA32F, true, .width = width, height},
        {&self->carried_nnf, "carried NNF", GPU_RGBA32F, true, .width = width, height},
        {&self->nnf, "NNF", GPU_RGBA32F, .width = width, height},
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        clip_state_add(&walk->state, rows[i]);
    gpu_clear(tracker->gpu, self->seam_shift);
    gpu_clear(tracker->gpu, self->carried_nnf);
    gpu_clear(tracker->gpu, self->nnf);
    self->source = paint_source_create(
        tracker, walk->key, describe(tracker, frame, medium, key_matte, &self->key_silhouette),
        medium);
    paint_find_rim(tracker, self->key_silhouette, self->source.paint, self->rim);
    paint_plate_start(&self->plate, walk, &self->source, self->key_silhouette, self->rim);
    paint_front_start(&self->front, walk, tracker, frame);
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

static void weigh_guides(step *step, paint_matte matte)
{
    const tracker *tracker = step->tracker;
    gpu_texture **weights = step->guides.modulation;
    const matte_trust *trust = &TRUST[matte.kind];
    weights[GUIDE_TEMPORAL] = tracker_acquire(tracker, "temporal weight", GPU_R8);
    weights[GUIDE_MASK] = tracker_acquire(tracker, "mask weight", GPU_R8);
    gpu_run(step->gpu, &(gpu_pass){.shader = "paint/guide_weights",
                                   .inputs = {{"motion", tracker->motion},
                                              {"silhouette", step->silhouette},
                                              {"confidence", matte.confidence}},
                                   .uniforms = {{"weights", {trust->near, trust->far}}},
                                   .target = weights[GUIDE_TEMPORAL],
                                   .second_target = weights[GUIDE_MASK]});
}

static void reject_guides(step *step, const clip_frame *frame, paint_matte_kind kind)
{
    const tracker *tracker = step->tracker;
    const paint_search *search = step->search;
    step->verdicts = tracker_acquire(tracker, "verdicts", GPU_RGBA8);
    gpu_run(
        step->gpu,
        &(gpu_pass){.shader = "paint/guide_rejection",
                    .inputs = {{"offsets", step->offsets},
                               {"widened", step->widened.offsets},
                               {"layers", tracker->layers},
                               {"gradients", frame->pyramid.levels[tracker->level].gradients},
                               {"silhouette", step->silhouette},
                               {"mask_weight", step->guides.modulation[GUIDE_MASK]},
                               {"signature", step->guides.signature},
                               {"key_silhouette", search->key_silhouette, GPU_LINEAR},
                               {"rim", search->rim, GPU_LINEAR},
                               {"key_signature", search->source.guides.signature, GPU_LINEAR}},
                    .uniforms = {{"slack", {TRUST[kind].slack}},
                                 {"has_user_guides",
                                  {(kind == PAINT_MATTE_GIVEN && tracker->clip->video.has_masks) ||
                                   tracker->clip->video.guide_count > 0}}},
                    .target = step->verdicts});
    gpu_show_final(step->gpu, (gpu_view){"vetted", step->verdicts, GPU_VIEW_COLOUR, 3});
}

static void shift_seams(const step *step)
{
    gpu_texture *last = step->search->seam_shift;
    step->search->seam_shift = tracker_acquire(step->tracker, "seam shift", GPU_RGBA32F);
    gpu_run(step->gpu,
            &(gpu_pass){.shader = "paint/seam_shift",
                        .inputs = {{"last", last, GPU_LINEAR}, {"motion", step->widened.motion}},
                        .target = step->search->seam_shift});
    gpu_release(step->gpu, &last);
}

/* Finds the start of the search, and where it may change that. */
static void advect(step *step)
{
    const tracker *tracker = step->tracker;
    const paint_source *source = &step->search->source;
    gpu *gpu = step->gpu;
    gpu_texture *pooled = pool(gpu, step->verdicts);
    gpu_texture *reasons = tracker_acquire(tracker, "reasons to search", GPU_RGBA32F);
    step->sources = tracker_acquire(tracker, "starting sources", GPU_RGBA32F);
    paint_run_with_guide_error(&step->search->source, &step->guides,
                               (gpu_pass){.shader = "paint/advect",
                                          .label = "advect paint",
                                          .inputs = {{"carried_nnf", step->search->carried_nnf},
                                                     {"widened", step->widened.offsets},
                                                     {"seam_shift", step->search->seam_shift},
                                                     {"widened_motion", step->widened.motion},
                                                     {"rim", step->search->rim, GPU_LINEAR},
                                                     {"motion", tracker->motion},
                                                     {"verdicts", step->verdicts},
                                                     {"pooled", pooled, GPU_LINEAR}},
                                          .target = step->sources,
                                          .second_target = reasons,
                                          .fetches = ADVECT_FETCHES});
    gpu_release(gpu, &pooled);
    pooled = pool(gpu, reasons);
    clip_picture *temporal = &step->guides.pictures[GUIDE_TEMPORAL];
    *temporal = (clip_picture){tracker_acquire(tracker, "temporal guide", GPU_RGBA8),
                               source->key->picture.channels};
    step->open_levels = tracker_acquire(tracker, "open levels", GPU_R8);
    gpu_run(gpu, &(gpu_pass){.shader = "paint/open_levels",
                             .inputs = {{"sources", step->sources},
                                        {"pooled", pooled, GPU_LINEAR},
                                        {"own_reasons", reasons},
                                        {"detail_layer", source->detail_layer, GPU_LINEAR}},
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

/* Takes over `resolved`. */
static void smooth_offsets(const step *step, gpu_texture *resolved, gpu_texture *target)
{
    gpu_run(step->gpu, &(gpu_pass){.shader = "paint/smooth_offsets",
                                   .defines = paint_seam_defines(step->tracker),
                                   .inputs = {{"resolved", resolved}},
                                   .target = target});
    gpu_release(step->gpu, &resolved);
}

static void resolve_matches(const step *step, const gpu_texture *field)
{
    paint_search *search = step->search;
    gpu_texture *carried = tracker_acquire(step->tracker, "resolved NNF", GPU_RGBA32F);
    gpu_texture *nnf = tracker_acquire(step->tracker, "resolved NNF", GPU_RGBA32F);
    paint_run_with_guide_error(
        &step->search->source, &step->guides,
        (gpu_pass){.shader = "paint/resolve_matches",
                   .inputs = {{"field", field},
                              {"sources", step->sources},
                              {"open_levels", step->open_levels},
                              {"offsets", step->offsets},
                              {"verdicts", step->verdicts},
                              {"rim", search->rim, GPU_LINEAR}},
                   .uniforms = {{"radius", {paint_patch_radius(&search->source)}}},
                   .target = carried,
                   .second_target = nnf});
    smooth_offsets(step, carried, search->carried_nnf);
    smooth_offsets(step, nnf, search->nnf);
}

paint_guides paint_search_step(paint_search *self, const clip_frame *frame, paint_matte matte)
{
    gpu *gpu = self->tracker->gpu;
    step step = {self, self->tracker, gpu};
    gpu_begin_group(gpu, "guides");
    step.guides =
        describe(self->tracker, frame, self->source.medium, matte.cover, &step.silhouette);
    gpu_texture *with_plate = paint_apply_plate(&self->plate, self->tracker, step.silhouette);
    step.offsets = with_plate ? with_plate : self->tracker->offsets;
    gpu_texture *held_out = paint_hold_out(&self->front, self->tracker, step.offsets,
                                           step.silhouette, self->key_silhouette);
    step.offsets = held_out ? held_out : step.offsets;
    step.widened = paint_widen(self->tracker, step.offsets, step.silhouette, matte.confidence);
    weigh_guides(&step, matte);
    reject_guides(&step, frame, matte.kind);
    shift_seams(&step);
    advect(&step);
    gpu_end_group(gpu);
    gpu_texture *field =
        paint_match(&self->source, &step.guides, frame->number, step.sources, step.open_levels);
    resolve_matches(&step, field);
    gpu_texture **textures[] = {
        &field,         &step.silhouette, &step.widened.offsets, &step.widened.motion,
        &step.verdicts, &step.sources,    &step.open_levels,     &with_plate,
        &held_out};
    for (int i = 0; i < COUNT_OF(textures); i++)
        gpu_release(gpu, textures[i]);
    return step.guides;
}
