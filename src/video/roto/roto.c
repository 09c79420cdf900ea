#include "video/roto/roto.h"

#include "clip/curve.h"
#include "clip/objects.h"
#include "clip/plan.h"
#include "subject/refine.h"
#include "video/roto/check.h"
#include "video/roto/edge.h"
#include "video/roto/lasso.h"
#include "video/roto/matte.h"
#include "video/roto/specks.h"
#include "video/roto/strokes.h"

#include <math.h>

#define REVISIONS(kind)                                                                            \
    {                                                                                              \
        "roto 6" kind, "roto 5" kind, "roto 4" kind, "roto 3" kind, "roto 2" kind                  \
    }

enum { FACT_TEXELS = FSY_MAX_OBJECTS * sizeof(subject_facts) / sizeof(uint32_t) };

typedef struct roto {
    subject_scene scene;
    roto_palette palette;
    subject_segmenter segmenters[FSY_MAX_OBJECTS];
    roto_lasso lasso;                 /* of the one object, if the keys are lassos */
    gpu_texture *facts, *later_facts; /* those of all segmenters */
    fsy_depth depth;                  /* of the keys */
    clip_key passed; /* the key on this frame, in a walk across keys, if it holds */
    roto_key key;    /* the last that was taken up */
} roto;

static void store_facts(const roto *self)
{
    subject_facts facts[FSY_MAX_OBJECTS];
    for (int i = 0; i < FSY_MAX_OBJECTS; i++)
        facts[i] = self->segmenters[i].facts;
    gpu_write(self->scene.gpu, self->facts, facts);
}

static void load_facts(roto *self)
{
    subject_facts facts[FSY_MAX_OBJECTS] = {0};
    gpu_read(self->scene.gpu, self->facts, facts);
    for (int i = 0; i < FSY_MAX_OBJECTS; i++)
        self->segmenters[i].facts = facts[i];
}

static void seed(roto *self, const clip *clip, int object)
{
    subject_segmenter *segmenter = &self->segmenters[object];
    roto_seed(&self->key, object, &self->scene, segmenter);
    if (clip->params.key_fit == FSY_FIT_LASSO) {
        roto_lasso_take_key(&self->lasso, &self->scene, segmenter);
    } else if (clip->params.key_fit == FSY_FIT_ROUGH) {
        gpu_texture *drawn = segmenter->probability;
        segmenter->probability = subject_refine(&self->scene, drawn, SUBJECT_ROUGH_OUTLINE);
        gpu_release(clip->gpu, &drawn);
    }
    subject_segmenter_take_key(segmenter, &self->scene);
    if (self->key.marked & 1u << object && !segmenter->facts.is_active)
        segmenter->facts.doubt = 1; /* it is too small to follow */
}

/* A walk that has met no key of an object has nothing to correct. Returns whether there are any. */
static bool take_strokes(roto *self, const clip_walk *walk, int frame)
{
    if (!roto_has_strokes(walk->clip, frame, walk->direction))
        return false;
    clip_picture strokes = clip_read_picture(
        walk->clip, (fsy_request){FSY_INPUT_STROKES, frame, .step = walk->direction}, "strokes");
    for (int i = 0; i < self->palette.count; i++)
        if (self->segmenters[i].facts.has_key)
            roto_apply_strokes(strokes, &self->palette, i, &self->scene, &self->segmenters[i]);
    gpu_release(walk->clip->gpu, &strokes.texture);
    return true;
}

/* A key says nothing of the objects that it lacks, unless it is empty: then all are gone. */
static void take_key(roto *self, const clip *clip, const clip_key *key)
{
    self->key = roto_study_key(clip, key);
    for (int i = 0; i < self->palette.count; i++)
        if (!self->key.marked || self->key.marked & 1u << i)
            seed(self, clip, i);
}

static fsy_depth depth_of_keys(const clip_walk *walk)
{
    const fsy_clip *plan = &walk->clip->plan;
    fsy_image key = {.depth = walk->key ? walk->key->picture.depth : FSY_U8};
    if (!walk->key && plan->key_count > 0)
        clip_borrow(walk->clip, (fsy_request){FSY_INPUT_KEY, plan->keys[0], .step = 1}, &key);
    return key.depth;
}

static void start(clip_walk *walk, const clip_frame *frame)
{
    roto *self = walk->method;
    self->palette = roto_palette_of(&walk->clip->params);
    self->depth = depth_of_keys(walk);
    double pixels = (double)walk->clip->video.width * walk->clip->video.height;
    subject_scene_start(&self->scene, walk,
                        (int)ceil(sqrt(pixels / subject_most_pixels(walk->clip->params.preset))));
    clip_state_add(&walk->state, (clip_texture){&self->facts, "facts", GPU_R32UI, true,
                                                &self->later_facts, FACT_TEXELS, 1});
    for (int i = 0; i < self->palette.count; i++) {
        subject_segmenter_start(&self->segmenters[i], &self->scene, walk);
        clip_state_spool(&walk->state, &self->segmenters[i].probability,
                         &self->segmenters[i].later);
    }
    if (walk->clip->params.key_fit == FSY_FIT_LASSO) {
        subject_scene_add(
            &self->scene, walk,
            (clip_texture){&self->lasso.cover, "lasso", GPU_R8, .later = &self->lasso.later});
        gpu_clear(walk->clip->gpu, self->lasso.cover);
    }
    if (walk->key) {
        subject_scene_advance(&self->scene, frame, NULL);
        take_key(self, walk->clip, walk->key);
        take_strokes(self, walk, frame->number);
    }
    store_facts(self);
}

static void follow(roto *self, subject_segmenter *segmenter)
{
    subject_step_context step = subject_segmenter_begin_step(segmenter, &self->scene);
    subject_segmenter_decide(&step);
    if (self->lasso.cover)
        roto_lasso_cover(&self->lasso, &step);
    subject_segmenter_end_step(&step);
}

static void step(clip_walk *walk, const clip_frame *frame, const clip_frame *previous,
                 const clip_motion *motion)
{
    (void)previous;
    roto *self = walk->method;
    gpu *gpu = walk->clip->gpu;
    load_facts(self);
    subject_scene_advance(&self->scene, frame, motion);
    for (int i = 0; i < self->palette.count; i++)
        if (self->segmenters[i].facts.is_active)
            follow(self, &self->segmenters[i]);
    gpu_release(gpu, &self->passed.picture.texture);
    if (!walk->key && clip_has_key(&walk->clip->plan, frame->number)) {
        self->passed = clip_read_key(walk->clip, frame->number, walk->direction);
        take_key(self, walk->clip, &self->passed);
    }
    if (take_strokes(self, walk, frame->number) || walk->clip->params.key_fit == FSY_FIT_ROUGH)
        gpu_release(gpu, &self->passed.picture.texture);
    store_facts(self);
}

static gpu_texture *acquire_matte(const clip *clip, fsy_depth depth)
{
    return clip_acquire(clip, "matte", gpu_format_for(depth, 4));
}

/* Takes over the matte. */
static clip_picture finish(const clip *clip, int frame, int step, gpu_texture *matte,
                           fsy_depth depth)
{
    roto_shape_edge(clip->gpu, &clip->params, &matte);
    if (!clip->params.cuts_out)
        return (clip_picture){matte, roto_palette_of(&clip->params).is_grey ? 1 : 3, depth};
    clip_picture cutout = clip_cut_out(clip, frame, step, matte);
    gpu_release(clip->gpu, &matte);
    return cutout;
}

/* Assigns the pixels to the objects, but for those that this frame's key, if any, has drawn.
 * Returns the doubt. */
static float assign_all(const roto *self, const fsy_video_params *params, bool joins,
                        gpu_pair *labels)
{
    unsigned drawn = !self->passed.picture.texture ? 0 : self->key.marked ? self->key.marked : ~0u;
    subject_facts later[FSY_MAX_OBJECTS] = {0};
    if (joins)
        gpu_read(self->scene.gpu, self->later_facts, later);
    float doubt = 0;
    bool has_key = false;
    for (int i = 0; i < self->palette.count; i++) {
        has_key |= self->segmenters[i].facts.has_key || later[i].has_key;
        const subject_segmenter *segmenter = &self->segmenters[i];
        const roto_lasso *lasso = self->lasso.cover ? &self->lasso : NULL;
        roto_estimate own = {lasso ? lasso->cover : segmenter->probability, &segmenter->facts};
        roto_estimate other = {lasso ? lasso->later : segmenter->later, &later[i]};
        if (!(drawn & 1u << i))
            doubt = fmaxf(doubt, roto_assign(&self->scene, labels, i, own, other, params));
    }
    return has_key ? doubt : 1;
}

static void emit(clip_walk *walk, const clip_frame *frame, const clip_motion *motion,
                 clip_outputs *outputs)
{
    (void)motion;
    roto *self = walk->method;
    gpu *gpu = walk->clip->gpu;
    gpu_begin_group(gpu, "matte");
    gpu_pair labels = roto_start_labels(&self->scene);
    outputs->doubt = assign_all(self, &walk->clip->params, walk->kind == CLIP_JOINING, &labels);
    roto_despeckle(&self->scene, &labels);
    gpu_texture *matte = acquire_matte(walk->clip, self->depth);
    roto_draw_matte(&self->scene, labels.front, &self->palette, frame->colour, matte);
    if (self->passed.picture.texture) {
        gpu_texture *made = matte;
        matte = acquire_matte(walk->clip, self->depth);
        roto_overlay(walk->clip, &self->key, made, matte);
        gpu_release(gpu, &made);
    }
    outputs->result = finish(walk->clip, frame->number, walk->direction, matte, self->depth);
    gpu_end_group(gpu);
    gpu_show_final(gpu, (gpu_view){"belief", labels.front, GPU_VIEW_COLOUR, 1});
    gpu_show_final(gpu, (gpu_view){"plate", self->segmenters[0].plate, GPU_VIEW_COLOUR, 1});
    gpu_show_final(gpu, (gpu_view){"matches", self->segmenters[0].matches, GPU_VIEW_FIELD,
                                   .range = {(float)self->scene.width, (float)self->scene.height}});
    gpu_release_pair(gpu, &labels);
}

/* A key that does not hold as it was drawn shows what a walk from it starts with. */
static void emit_corrected_key(const clip *clip, const clip_key *key, clip_outputs *outputs)
{
    roto self = {0};
    clip_walk walk = {clip, CLIP_ALONE, key, key->number, key->number, 1, {clip->gpu}, &self};
    clip_frame frame = clip_read_frame(clip, key->number, 1);
    start(&walk, &frame);
    emit(&walk, &frame, NULL, outputs);
    clip_frame_release(clip->gpu, &frame);
    clip_state_release(&walk.state);
}

static void emit_key(const clip *clip, const clip_key *key, clip_outputs *outputs)
{
    if (roto_has_strokes(clip, key->number, 1) || clip->params.key_fit == FSY_FIT_ROUGH) {
        emit_corrected_key(clip, key, outputs);
        return;
    }
    roto_key studied = roto_study_key(clip, key);
    gpu_texture *matte = acquire_matte(clip, key->picture.depth);
    roto_overlay(clip, &studied, NULL, matte);
    outputs->result = finish(clip, key->number, 1, matte, key->picture.depth);
}

static void migrate(clip_walk *walk, fsy_blob checkpoint, int age, const clip_frame *frame)
{
    (void)frame;
    roto *self = walk->method;
    clip_restore(&walk->state, checkpoint, CLIP_CHECKPOINT, age);
    load_facts(self);
    for (int i = 0; age >= SUBJECT_MODEL_REVISIONS && i < self->palette.count; i++)
        subject_segmenter_restore_models(&self->segmenters[i], &self->scene);
}

static void release(clip_walk *walk)
{
    roto *self = walk->method;
    gpu_release(walk->clip->gpu, &self->passed.picture.texture);
}

static void adapt_facts(const fsy_video_params *params, fsy_method_facts *facts)
{
    uint32_t first = params->objects[0];
    bool is_grey = !params->objects[1] && first == (first & 0xff) * 0x010101;
    facts->results_like = params->cuts_out ? FSY_INPUT_FRAME : FSY_INPUT_KEY;
    facts->result_channels = params->cuts_out ? 0 : is_grey ? 1 : 3;
    facts->spooled_bytes += 4 * max_int(matte_count_objects(params->objects), 1);
    if (params->key_fit == FSY_FIT_LASSO)
        facts->inputs &= ~FSY_INPUT_BIT(FSY_INPUT_STROKES);
}

#define SHARED_FIELDS                                                                              \
    .facts.inputs = FSY_INPUT_BIT(FSY_INPUT_KEY) | FSY_INPUT_BIT(FSY_INPUT_FLOW) |                 \
                    FSY_INPUT_BIT(FSY_INPUT_STROKES),                                              \
    .facts.keys_are_mattes = true, .adapt_facts = adapt_facts, .settings = CLIP_MATTE_SETTINGS,    \
    .check_key = roto_check_key, .size = sizeof(roto), .start = start, .step = step, .emit = emit, \
    .migrate = migrate, .release = release

const clip_method roto_method = {
    SHARED_FIELDS,
    .revisions = REVISIONS(""),
    .facts.needs_keys = true,
    .emit_key = emit_key,
};

const clip_method roto_across_keys_method = {
    SHARED_FIELDS, .revisions = REVISIONS(" across keys"), .facts.needs_whole_shots = true,
    .facts.spooled_bytes = 8, /* the flow, which the driver spools for such a method */
};
