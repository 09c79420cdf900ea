#include "video/paint/paint.h"

#include "video/paint/check.h"
#include "video/paint/migrate.h"
#include "video/paint/outputs.h"
#include "video/paint/painter.h"
#include "video/paint/signature.h"

static void take_mask(painter *self, const clip_frame *frame)
{
    if (frame->mask && self->tracker.clip->params.mask_weight > 0)
        tracker_shrink(&self->tracker, frame->mask, self->mask);
    else
        gpu_clear(self->tracker.gpu, self->mask);
}

/* Returns the key's matte. */
static const gpu_texture *start_subject(painter *self, clip_walk *walk, const clip_frame *frame)
{
    const tracker *tracker = &self->tracker;
    const fsy_video_params *params = &walk->clip->params;
    bool needs_matte = !walk->clip->video.has_masks && params->mask_weight > 0 && !params->is_draft;
    gpu_texture *drawn = needs_matte ? paint_key_matte(tracker, walk->key) : NULL;
    self->is_cut_out = drawn != NULL;
    /* What moves under a front is that front's subject, and not this layer's. */
    if (drawn || (needs_matte && !frame->holdout)) {
        subject_start(&self->subject, walk, frame, tracker->level, drawn);
        gpu_release(tracker->gpu, &drawn);
        return self->subject.key_matte;
    }
    clip_state_add(&walk->state, (clip_texture){&self->mask, "mask", GPU_R8,
                                                .width = tracker->width, tracker->height});
    clip_state_add(&walk->state, (clip_texture){&self->mask_confidence, "mask's confidence", GPU_R8,
                                                .width = 1, 1});
    gpu_write(tracker->gpu, self->mask_confidence, &(uint8_t){UINT8_MAX});
    take_mask(self, frame);
    return self->mask;
}

static paint_matte follow_subject(painter *self, const clip_frame *frame, const clip_motion *motion)
{
    if (self->mask) {
        take_mask(self, frame);
        return (paint_matte){PAINT_MATTE_GIVEN, self->mask, self->mask_confidence};
    }
    subject_step(&self->subject, frame, motion);
    return (paint_matte){self->is_cut_out            ? PAINT_MATTE_OF_LAYER
                         : self->subject.is_outlined ? PAINT_MATTE_OUTLINED
                                                     : PAINT_MATTE_FOUND,
                         self->subject.matte, self->subject.confidence};
}

/* Spooled frames hold their textures in the order of these calls. */
static void start(clip_walk *walk, const clip_frame *frame)
{
    gpu *gpu = walk->clip->gpu;
    painter *self = walk->method;
    gpu_begin_group(gpu, "key");
    paint_render_start(&self->render, walk, frame);
    tracker_start(&self->tracker, walk, frame);
    paint_survey_key(&self->survey, walk, &self->tracker, &self->render.grade);
    paint_feather_start(&self->feather, walk, &self->tracker, &self->survey);
    paint_blend_start(&self->blend, walk, &self->tracker);
    paint_search_start(&self->search, walk, &self->tracker, frame, start_subject(self, walk, frame),
                       self->survey.medium);
    self->draft = paint_draft_start(walk->clip, frame);
    gpu_end_group(gpu);
    if (walk->clip->params.passes & PAINT_NNF_PASSES) {
        clip_state_spool(&walk->state, &self->search.nnf, &self->later_nnf);
        clip_state_spool(&walk->state, &self->tracker.offsets, &self->later_tracked);
    }
}

static void release(clip_walk *walk)
{
    paint_source_release(&((painter *)walk->method)->search.source);
}

static bool recall(clip_walk *walk, const clip_frame *frame, const clip_frame *previous)
{
    painter *self = walk->method;
    return paint_draft_recall(&self->draft, &self->search, &self->tracker, frame, previous);
}

static void step(clip_walk *walk, const clip_frame *frame, const clip_frame *previous,
                 const clip_motion *motion)
{
    painter *self = walk->method;
    gpu *gpu = walk->clip->gpu;
    gpu_texture *feathers = NULL;
    if (!recall(walk, frame, previous)) {
        paint_matte matte = follow_subject(self, frame, motion);
        const paint_front *front = &self->search.front;
        paint_front_step(front, &self->tracker, frame);
        self->tracker.subject = front->cover && !self->is_cut_out ? front->cover : matte.cover;
        tracker_step(&self->tracker, frame, previous, motion);
        paint_guides guides = paint_search_step(&self->search, frame, matte);
        feathers = paint_feather_step(&self->feather, &self->search, &guides);
        paint_guides_release(gpu, &guides);
        paint_draft_keep(&self->draft, &self->search);
    }
    paint_render_step(&self->render, &self->search, self->survey.linedness, feathers, frame);
    gpu_release(gpu, &feathers);
}

static void emit(clip_walk *walk, const clip_frame *frame, const clip_motion *motion,
                 clip_outputs *outputs)
{
    (void)motion;
    painter *self = walk->method;
    bool joins = walk->kind == CLIP_JOINING;
    paint_view earlier = {self->render.image, self->render.error, self->search.nnf,
                          self->tracker.offsets};
    paint_view later = {self->render.later_image, self->render.later_error, self->later_nnf,
                        self->later_tracked};
    outputs->result = walk->key->picture;
    outputs->result.texture =
        joins ? paint_blend_step(&self->blend, earlier, later, frame->number) : self->render.image;
    paint_fill_passes(walk->clip, earlier, joins ? later : earlier, self->blend.choice,
                      1 << self->tracker.level, outputs);
    if (walk->clip->params.keeps_luma) {
        gpu_texture *painted = outputs->result.texture;
        outputs->result.texture =
            paint_keep_luma(walk->clip, outputs->result, frame, walk->direction);
        if (joins)
            gpu_release(walk->clip->gpu, &painted);
    }
}

static void adapt_facts(const fsy_video_params *params, fsy_method_facts *facts)
{
    facts->relights_keys = facts->mixes_keys_with_frames =
        params->keeps_luma || params->relight > 0;
    /* Two fields of offsets, which on small frames have a texel for each pixel. */
    facts->spooled_bytes += params->passes & PAINT_NNF_PASSES ? 32 : 0;
}

const clip_method paint_method = {
    .revisions = PAINT_REVISIONS,
    .facts = {.inputs = FSY_INPUT_BIT(FSY_INPUT_KEY) | FSY_INPUT_BIT(FSY_INPUT_MASK) |
                        FSY_INPUT_BIT(FSY_INPUT_GUIDE) | FSY_INPUT_BIT(FSY_INPUT_FLOW),
              .needs_keys = true,
              .results_like = FSY_INPUT_KEY,
              .passes = FSY_PASS_BIT(FSY_PASS_ERROR) | PAINT_NNF_PASSES,
              .has_drafts = true,
              .spooled_bytes = 1},
    .adapt_facts = adapt_facts,
    .settings = CLIP_SEARCH_SETTINGS | CLIP_LIGHT_SETTINGS | CLIP_CAMERA_SETTINGS |
                CLIP_HOLD_SETTINGS | CLIP_LAYER_SETTINGS,
    .check_key = paint_check_key,
    .look_ahead = {SUBJECT_LOOK_AHEAD, SUBJECT_LOOK_AHEAD, SUBJECT_LOOK_AHEAD},
    .can_warm_up = true,
    .size = sizeof(painter),
    .start = start,
    .step = step,
    .emit = emit,
    .emit_key = paint_emit_key,
    .recall = recall,
    .read = paint_read_frame,
    .migrate = paint_migrate,
    .release = release,
};
