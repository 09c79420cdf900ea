#include "subject/outline.h"

#include "filter/filter.h"
#include "subject/flood.h"

#include <math.h>

enum { BLOCK = 4 }; /* as in shaders/subject/units.glsl */

#define ZIGZAG 0.8       /* a straight line over a path of steps along the axes */
#define USUAL_PIXELS 1e5 /* the depth counts in those of a scene no larger than this */
#define SURENESS_MEMORY 0.6
#define OUTLINE_MEMORY 0.6
#define BACKDROP_WEIGHT 5.0 /* log odds for an outline with plain backdrop beyond it */

void subject_outline_start(subject_outline *self, const subject_scene *scene, clip_walk *walk)
{
    self->scene = scene;
    subject_scene_add(scene, walk, (clip_texture){&self->key_depth, "key's depth", GPU_R32F, true});
    clip_state_add(&walk->state,
                   (clip_texture){&self->pooled, "pooled vouchers", GPU_RG32F, true, NULL,
                                  divide_up(scene->width, BLOCK), divide_up(scene->height, BLOCK)});
    gpu_clear(scene->gpu, self->key_depth);
    gpu_clear(scene->gpu, self->pooled);
}

/* Returns a new texture: how well the two sides can be told apart by their colours. */
static gpu_texture *snap(const subject_scene *scene, subject_tracker *tracker, rect part)
{
    gpu *gpu = scene->gpu;
    gpu_texture *snapped = subject_acquire(scene, "belief", GPU_R32F);
    gpu_texture *contrast = subject_acquire(scene, "outline's contrast", GPU_R8);
    gpu_clear(gpu, snapped);
    gpu_run(gpu, &(gpu_pass){.shader = "subject/snap",
                             .inputs = {{"belief", tracker->belief}, {"colour", scene->colour}},
                             .target = snapped,
                             .second_target = contrast,
                             .part = part,
                             .fetches = 52});
    gpu_release(gpu, &tracker->belief);
    tracker->belief = snapped;
    return contrast;
}

/* At a key the step has only its tracker and part, and the belief stands in for what is not read.
 */
static void judge(subject_outline *self, const subject_pursuit *step, const gpu_texture *difference)
{
    const subject_scene *scene = self->scene;
    gpu *gpu = scene->gpu;
    const gpu_texture *belief = step->tracker->belief;
    bool is_key = !step->layers;
    gpu_texture *vouchers = subject_acquire(scene, "vouchers", GPU_RG32F);
    gpu_texture *pooled =
        gpu_acquire(gpu, "pooled vouchers", self->pooled->width, self->pooled->height, GPU_RG32F);
    gpu_clear(gpu, vouchers);
    gpu_run(gpu, &(gpu_pass){.shader = "subject/vouch",
                             .inputs = {{"belief", belief, GPU_LINEAR},
                                        {"odds", is_key ? belief : step->odds.front},
                                        {"resemblance", is_key ? belief : step->resemblance},
                                        {"matches", step->tracker->matches},
                                        {"motion", is_key ? belief : scene->motion},
                                        {"difference", difference ? difference : belief},
                                        {"key_depth", self->key_depth}},
                             .uniforms = {subject_bounds(step->part),
                                          {"backdrop_weight", {difference ? BACKDROP_WEIGHT : 0}},
                                          {"is_key", {is_key}}},
                             .target = vouchers,
                             .part = step->part,
                             .fetches = 13});
    gpu_run(gpu, &(gpu_pass){.shader = "subject/pool",
                             .inputs = {{"vouchers", vouchers, GPU_LINEAR},
                                        {"pooled", self->pooled, GPU_LINEAR},
                                        {"layers", is_key ? belief : step->layers, GPU_LINEAR}},
                             .uniforms = {{"memory", {is_key ? 0 : SURENESS_MEMORY}}},
                             .target = pooled,
                             .fetches = 102});
    gpu_release(gpu, &self->pooled);
    self->pooled = pooled;
    gpu_release(gpu, &vouchers);
}

static double step_length(const subject_scene *scene)
{
    return ZIGZAG * sqrt(fmin(USUAL_PIXELS / scene->width / scene->height, 1));
}

void subject_outline_take_key(subject_outline *self, subject_tracker *tracker, bool is_drawn)
{
    const subject_scene *scene = self->scene;
    gpu *gpu = scene->gpu;
    rect whole = {0, 0, scene->width, scene->height};
    gpu_texture *contrast = snap(scene, tracker, whole);
    gpu_texture *steps = subject_acquire(scene, "depth's steps", GPU_RGBA32F);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "subject/depth_steps",
                     .inputs = {{"belief", tracker->belief}, {"contrast", contrast}},
                     .uniforms = {{"is_drawn", {is_drawn}}, {"step_length", {step_length(scene)}}},
                     .target = steps});
    gpu_texture *paths = subject_flood(gpu, steps, SUBJECT_SUM_OF_STEPS, 1);
    filter_copy(gpu, paths, self->key_depth);
    judge(self, &(subject_pursuit){tracker, .part = whole}, NULL);
    gpu_release(gpu, &paths);
    gpu_release(gpu, &steps);
    gpu_release(gpu, &contrast);
}

void subject_outline_step(subject_outline *self, const subject_pursuit *step,
                          const gpu_texture *difference)
{
    gpu_texture *contrast = snap(self->scene, step->tracker, step->part);
    gpu_release(step->gpu, &contrast);
    judge(self, step, difference);
}

void subject_outline_draw(const subject_outline *self, const gpu_texture *belief, int scale,
                          const gpu_texture *last_matte, gpu_texture *matte, gpu_texture *sureness)
{
    gpu_run(
        self->scene->gpu,
        &(gpu_pass){.shader = "subject/outline",
                    .inputs = {{"belief", belief, GPU_LINEAR},
                               {"pooled", self->pooled, GPU_LINEAR},
                               {"motion", last_matte ? self->scene->motion : belief, GPU_LINEAR},
                               {"last_matte", last_matte ? last_matte : belief, GPU_LINEAR}},
                    .uniforms = {{"scale", {scale}}, {"memory", {last_matte ? OUTLINE_MEMORY : 0}}},
                    .target = matte,
                    .second_target = sureness});
}
