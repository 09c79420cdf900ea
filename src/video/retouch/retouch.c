#include "video/retouch/retouch.h"

#include "clip/curve.h"
#include "video/retouch/check.h"
#include "video/retouch/draw.h"
#include "video/retouch/fix.h"
#include "video/retouch/follow.h"

typedef struct retoucher {
    retouch_regions own, later; /* the latter are the next key's, when joining */
    retouch_surface spooled[RETOUCH_MAX_PARTS];
} retoucher;

static clip_frame read_frame(const clip *clip, int number, int step)
{
    if (retouch_is_fix(clip))
        return fix_read_frame(clip, number, step);
    fsy_request request = {FSY_INPUT_FRAME, number, .step = step};
    clip_picture footage = clip_read_picture(clip, request, "footage");
    return (clip_frame){number, clip_frame_for_matching(clip, footage.texture, footage.channels),
                        .holdout =
                            clip->video.has_masks ? clip_read_mask_bytes(clip, number, step) : NULL,
                        .edited = footage, .colour_channels = footage.channels};
}

/* The way back left only its surfaces, so the next key's regions are found again. */
static void expect_later(clip_walk *walk)
{
    const clip *clip = walk->clip;
    retoucher *self = walk->method;
    clip_key key = clip_read_key(clip, walk->last, -1);
    clip_frame frame = read_frame(clip, walk->last, -1);
    retouch_find_regions(clip, &key, &frame, &self->later);
    for (int i = 0; i < self->later.count; i++)
        retouch_add_surface(&self->later.each[i], &walk->state, false, &self->spooled[i]);
    gpu_release(clip->gpu, &key.picture.texture);
    clip_frame_release(clip->gpu, &frame);
}

static void start(clip_walk *walk, const clip_frame *frame)
{
    retoucher *self = walk->method;
    gpu_begin_group(walk->clip->gpu, "key");
    retouch_find_regions(walk->clip, walk->key, frame, &self->own);
    for (int i = 0; i < self->own.count; i++) {
        retouch_add_surface(&self->own.each[i], &walk->state, true,
                            walk->kind == CLIP_STORING ? &self->spooled[i] : NULL);
        retouch_start_following(&self->own.each[i], walk, frame);
    }
    if (walk->kind == CLIP_JOINING)
        expect_later(walk);
    gpu_end_group(walk->clip->gpu);
}

static void step(clip_walk *walk, const clip_frame *frame, const clip_frame *previous,
                 const clip_motion *motion)
{
    (void)motion;
    retoucher *self = walk->method;
    for (int i = 0; i < self->own.count; i++)
        retouch_follow(&self->own.each[i], walk->clip->params.preset, frame, previous);
}

static void emit(clip_walk *walk, const clip_frame *frame, const clip_motion *motion,
                 clip_outputs *outputs)
{
    (void)motion;
    const retoucher *self = walk->method;
    float way = 0;
    if (walk->kind == CLIP_JOINING)
        way = (float)(frame->number - walk->first) / (float)(walk->last - walk->first);
    /* Eased, so that each key holds while its tracking is surest. */
    float later = way * way * (3 - 2 * way);
    float opacities[2];
    fix_opacities(walk, frame->number, opacities);
    const retouch_side sides[] = {{&self->own, NULL, 1 - later, opacities[0]},
                                  {&self->later, self->spooled, later, opacities[1]}};
    retouch_draw(walk->clip, sides, frame, outputs);
}

static void emit_key(const clip *clip, const clip_key *key, clip_outputs *outputs)
{
    clip_frame frame = read_frame(clip, key->number, 1);
    clip_state state = {clip->gpu};
    retouch_regions regions = {0};
    retouch_find_regions(clip, key, &frame, &regions);
    for (int i = 0; i < regions.count; i++)
        retouch_add_surface(&regions.each[i], &state, false, NULL);
    retouch_draw(clip, (const retouch_side[2]){{&regions, NULL, 1, 1}}, &frame, outputs);
    clip_state_release(&state);
    retouch_release_regions(&regions);
    clip_frame_release(clip->gpu, &frame);
}

static void release(clip_walk *walk)
{
    retoucher *self = walk->method;
    retouch_release_regions(&self->own);
    retouch_release_regions(&self->later);
}

static void adapt_facts(const fsy_video_params *params, fsy_method_facts *facts)
{
    facts->frames_gain_colour = params->keeps_luma;
}

#define RETOUCH_STEPS                                                                              \
    .frame_curve = curve_for_relighting, .finds_own_motion = true, .size = sizeof(retoucher),      \
    .start = start, .step = step, .emit = emit, .read = read_frame, .emit_key = emit_key,          \
    .release = release

const clip_method retouch_method = {
    .revisions = {"retouch 5", "retouch 4", "retouch 3", "retouch 2", "retouch 1"},
    .facts = {.inputs = FSY_INPUT_BIT(FSY_INPUT_KEY) | FSY_INPUT_BIT(FSY_INPUT_MASK),
              .needs_keys = true,
              .allows_keyless_shots = true,
              .mixes_keys_with_frames = true,
              .results_like = FSY_INPUT_FRAME,
              .passes = FSY_PASS_BIT(FSY_PASS_ERROR) | FSY_PASS_BIT(FSY_PASS_TRUST) |
                        FSY_PASS_BIT(FSY_PASS_STMAP) | FSY_PASS_BIT(FSY_PASS_LAYER),
              .spooled_bytes = 4},
    .adapt_facts = adapt_facts,
    .settings = CLIP_LIGHT_SETTINGS,
    .check_key = retouch_check_key,
    RETOUCH_STEPS,
};

const clip_method fix_method = {
    .revisions = {"fix 1"},
    .facts = {.inputs = FSY_INPUT_BIT(FSY_INPUT_KEY) | FSY_INPUT_BIT(FSY_INPUT_STYLED),
              .needs_keys = true,
              .allows_keyless_shots = true,
              .mixes_keys_with_frames = true,
              .reach = FSY_FIX_FADE,
              .results_like = FSY_INPUT_STYLED,
              .spooled_bytes = 4},
    .settings = CLIP_LIGHT_SETTINGS | CLIP_HOLD_SETTINGS,
    .check_key = fix_check_key,
    RETOUCH_STEPS,
};
