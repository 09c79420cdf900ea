#include "video/remove/remove.h"

#include "filter/filter.h"
#include "filter/push_pull.h"
#include "recipe/recipe.h"
#include "video/remove/check.h"
#include "video/remove/hole.h"
#include "video/remove/walk.h"

#include <math.h>

#define DIM_SHARE 0.6f    /* of the most light */
#define SEAM_SHARE 0.125f /* for push-pull */
#define SEAM_SIGMA 1      /* cells */
#define COST_RANGE 0.01f  /* of the views of cost, as a share of the unknown's */

/* Fills what `unknown` marks. Where too little is known to take patches from, the cover stays. */
static void inpaint(const clip *clip, const gpu_texture *unknown, const clip_frame *frame,
                    gpu_texture *blended)
{
    gpu *gpu = clip->gpu;
    fsy_recipe recipe = fsy_default_recipe(FSY_RECIPE_INPAINT);
    fsy_params params = fsy_default_recipe_params(FSY_RECIPE_INPAINT);
    params.seed = clip->params.seed;
    params.preset = clip->params.preset;
    fsy_image filled = {0};
    gpu_latch(gpu, fsy_image_alloc(&recipe.mask, blended->width, blended->height, 1, FSY_U8));
    gpu_read_image(gpu, unknown, &recipe.mask, 0);
    double share = gpu_status(gpu) == FSY_OK ? fsy_mask_share(&recipe.mask) : 0;
    if (share == 1)
        gpu_fail(gpu, FSY_BAD_ARGUMENT,
                 "the masks leave nothing to fill frame %d from: grown by %d pixels and a margin, "
                 "they cover all of its shot; mask less, lower -grow, or paint a clean plate",
                 frame->number, clip->params.grow);
    else if (share > 0) {
        gpu_age_pool(gpu);
        gpu_latch(gpu,
                  fsy_image_alloc(&recipe.input, blended->width, blended->height, 4, frame->depth));
        gpu_read_image(gpu, blended, &recipe.input, 0);
        if (gpu_status(gpu) == FSY_OK && recipe_run(NULL, &recipe, &params, &filled) == FSY_OK)
            gpu_latch(gpu, recipe_run(gpu, &recipe, &params, &filled));
    }
    if (filled.pixels)
        gpu_write(gpu, blended, filled.pixels);
    fsy_image_free(&filled);
    fsy_image_free(&recipe.input);
    fsy_image_free(&recipe.mask);
}

static void keep_inpainted(const clip *clip, remover *self, const gpu_texture *blended,
                           const gpu_texture *other_cost)
{
    gpu_texture *sources = self->sources, *picture = self->picture;
    self->sources = clip_acquire(clip, "sources", sources->format);
    self->picture = clip_acquire(clip, "filled", picture->format);
    gpu_run(clip->gpu, &(gpu_pass){.shader = "remove/keep_inpainted",
                                   .inputs = {{"sources", sources},
                                              {"picture", picture},
                                              {"blended", blended},
                                              {"other_cost", other_cost}},
                                   .target = self->sources,
                                   .second_target = self->picture});
    gpu_release(clip->gpu, &sources);
    gpu_release(clip->gpu, &picture);
}

static gpu_texture *composite(const clip *clip, const clip_frame *frame, const gpu_texture *blended)
{
    gpu_texture *seam = remove_acquire_cells(clip, "difference at the seam");
    gpu_texture *result = clip_acquire(clip, "result", frame->edited.texture->format);
    gpu_pass pass = {
        .shader = "remove/measure_seam",
        .inputs = {{0},
                   {"frame", frame->edited.texture},
                   {"mask", frame->mask},
                   {"blended", blended}},
        .uniforms = {remove_cell_side(clip), {"channels", {frame->edited.channels}}},
        .target = seam,
    };
    gpu_run(clip->gpu, &pass);
    /* Sharp cells would make the shift jitter as the picture moves across them. */
    gpu_texture *sharp = seam;
    seam = remove_acquire_cells(clip, "difference at the seam");
    filter_blur(clip->gpu, sharp, FILTER_NO_ALPHA, SEAM_SIGMA, seam);
    gpu_release(clip->gpu, &sharp);
    filter_push_pull(clip->gpu, &seam, FILTER_BINOMIAL, SEAM_SHARE);
    pass.shader = "remove/composite";
    pass.inputs[0] = (gpu_input){"seam", seam, GPU_LINEAR};
    pass.target = result;
    gpu_run(clip->gpu, &pass);
    gpu_release(clip->gpu, &seam);
    return result;
}

static void show(gpu *gpu, const remover *self, const clip_frame *frame, const gpu_texture *unknown)
{
    const gpu_view views[] = {
        {"hole", frame->mask, GPU_VIEW_COLOUR, 3},
        {"movers", self->motion, GPU_VIEW_FLOW},
        {"backdrop", self->backdrop, GPU_VIEW_COLOUR, 3},
        {"from earlier", self->picture, GPU_VIEW_COLOUR, 3},
        {"from later", self->later_picture, GPU_VIEW_COLOUR, 3},
        {"cost of earlier", self->cost, GPU_VIEW_HEAT, .range = {COST_RANGE}},
        {"cost of later", self->later_cost, GPU_VIEW_HEAT, .range = {COST_RANGE}},
        {"inpainted", unknown, GPU_VIEW_COLOUR, 1},
    };
    for (int i = 0; i < COUNT_OF(views); i++)
        gpu_show_final(gpu, views[i]);
}

/* A new texture: this walk's picture blended with another, and inpainted where neither knows. */
static gpu_texture *join(const clip *clip, remover *self, const clip_frame *frame,
                         const gpu_texture *other, const gpu_texture *other_cost)
{
    gpu_texture *blended = clip_acquire(clip, "blended", frame->colour->format);
    gpu_texture *unknown = clip_acquire(clip, "never seen", GPU_R8);
    gpu_run(clip->gpu, &(gpu_pass){.shader = "remove/blend_walks",
                                   .inputs = {{"earlier", self->picture},
                                              {"earlier_cost", self->cost},
                                              {"later", other},
                                              {"later_cost", other_cost}},
                                   .target = blended,
                                   .second_target = unknown});
    if (other != self->picture)
        show(clip->gpu, self, frame, unknown);
    inpaint(clip, unknown, frame, blended);
    keep_inpainted(clip, self, blended, other_cost);
    gpu_release(clip->gpu, &unknown);
    return blended;
}

/* An inpainting can be dimmed, but one of a dark frame cannot be lit. So before the backward walk
 * goes on into a fade-in, it inpaints what it lacks. */
static void step(clip_walk *walk, const clip_frame *frame, const clip_frame *previous,
                 const clip_motion *motion)
{
    const clip *clip = walk->clip;
    remover *self = walk->method;
    if (walk->kind == CLIP_STORING) {
        float brightness = remove_brightness(clip, frame), brightest = 0;
        gpu_read(clip->gpu, self->brightest, &brightest);
        if (previous && brightness < DIM_SHARE * brightest) {
            gpu_texture *blended = join(clip, self, previous, self->picture, self->cost);
            gpu_release(clip->gpu, &blended);
        }
        gpu_write(clip->gpu, self->brightest, &(float){fmaxf(brightness, brightest)});
    }
    remove_step(walk, frame, previous, motion);
}

static void emit(clip_walk *walk, const clip_frame *frame, const clip_motion *motion,
                 clip_outputs *outputs)
{
    (void)motion;
    const clip *clip = walk->clip;
    remover *self = walk->method;
    gpu_begin_group(clip->gpu, "join");
    gpu_texture *blended = join(clip, self, frame, self->later_picture, self->later_cost);
    outputs->result = frame->edited;
    outputs->result.texture = composite(clip, frame, blended);
    gpu_end_group(clip->gpu);
    gpu_release(clip->gpu, &blended);
}

/* The fill is relit by a gain, and alpha is filled like any other channel. */
static transfer_curve frame_curve(fsy_light light)
{
    return curve_undivided(curve_for_relighting(light));
}

const clip_method remove_method = {
    .revisions = {"remove 6", "remove 5", "remove 4", "remove 3", "remove 2", "remove 1"},
    .facts = {.inputs = FSY_INPUT_BIT(FSY_INPUT_KEY) | FSY_INPUT_BIT(FSY_INPUT_MASK) |
                        FSY_INPUT_BIT(FSY_INPUT_FLOW),
              .needs_whole_shots = true,
              .masks_are_holes = true,
              .mixes_keys_with_frames = true,
              .results_like = FSY_INPUT_FRAME,
              .spooled_bytes = 10},
    .settings = CLIP_HOLE_SETTINGS,
    .check_key = remove_check_key,
    .frame_curve = frame_curve,
    .size = sizeof(remover),
    .read = remove_read_frame,
    .start = remove_start,
    .step = step,
    .emit = emit,
};
