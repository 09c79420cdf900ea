#include "subject/outline.h"

#include "filter/filter.h"
#include "subject/geodesic.h"

#include <math.h>

#define ZIGZAG 0.8            /* a straight line over a path of steps along the axes */
#define USUAL_PIXELS 1e5      /* distances count in pixels of a scene no larger than this */
#define CONFIDENCE_MEMORY 0.6 /* the share of the last frame's sums that is kept */
#define OUTLINE_MEMORY 0.6    /* the last matte's largest share */
#define BACKDROP_WEIGHT 5.0   /* log odds for an outline with plain backdrop beyond it */

void subject_outline_start(subject_outline *self, const subject_scene *scene, clip_walk *walk)
{
    self->scene = scene;
    subject_scene_add(scene, walk,
                      (clip_texture){&self->key_distance, "key's distance", GPU_R32F, true});
    clip_state_add(&walk->state, (clip_texture){&self->pooled_odds, "pooled odds", GPU_RG32F, true,
                                                NULL, divide_up(scene->width, SUBJECT_BLOCK),
                                                divide_up(scene->height, SUBJECT_BLOCK)});
    gpu_clear(scene->gpu, self->key_distance);
    gpu_clear(scene->gpu, self->pooled_odds);
}

/* Moves the probability's edge onto the footage's. Returns a new texture: how well the two sides
 * can be told apart by their colours. */
static gpu_texture *matte_edges(const subject_scene *scene, subject_segmenter *segmenter, rect part)
{
    gpu *gpu = scene->gpu;
    gpu_texture *matted = subject_acquire(scene, "probability", GPU_R32F);
    gpu_texture *separability = subject_acquire(scene, "outline's separability", GPU_R8);
    gpu_clear(gpu, matted);
    gpu_run(gpu, &(gpu_pass){
                     .shader = "subject/edge_matting",
                     .inputs = {{"probability", segmenter->probability}, {"colour", scene->colour}},
                     .target = matted,
                     .second_target = separability,
                     .part = part,
                     .fetches = 52});
    gpu_release(gpu, &segmenter->probability);
    segmenter->probability = matted;
    return separability;
}

/* At a key the step has only its segmenter and part, and the probability stands in for what is not
 * read.
 */
static void update_confidence(subject_outline *self, const subject_step_context *step,
                              const gpu_texture *difference)
{
    const subject_scene *scene = self->scene;
    gpu *gpu = scene->gpu;
    const gpu_texture *probability = step->segmenter->probability;
    bool is_key = !step->layers;
    gpu_texture *outline_odds = subject_acquire(scene, "outline's odds", GPU_RG32F);
    gpu_texture *pooled_odds = gpu_acquire_like(gpu, "pooled odds", self->pooled_odds, GPU_RG32F);
    gpu_clear(gpu, outline_odds);
    gpu_run(gpu, &(gpu_pass){.shader = "subject/outline_odds",
                             .inputs = {{"probability", probability, GPU_LINEAR},
                                        {"odds", is_key ? probability : step->odds.front},
                                        {"resemblance", is_key ? probability : step->resemblance},
                                        {"matches", step->segmenter->matches},
                                        {"motion", is_key ? probability : scene->motion},
                                        {"difference", difference ? difference : probability},
                                        {"key_distance", self->key_distance}},
                             .uniforms = {subject_bounds(step->part),
                                          {"backdrop_weight", {difference ? BACKDROP_WEIGHT : 0}},
                                          {"is_key", {is_key}}},
                             .target = outline_odds,
                             .part = step->part,
                             .fetches = 13});
    gpu_run(gpu,
            &(gpu_pass){.shader = "subject/pool_odds",
                        .inputs = {{"outline_odds", outline_odds, GPU_LINEAR},
                                   {"pooled_odds", self->pooled_odds, GPU_LINEAR},
                                   {"layers", is_key ? probability : step->layers, GPU_LINEAR}},
                        .uniforms = {{"memory", {is_key ? 0 : CONFIDENCE_MEMORY}}},
                        .target = pooled_odds,
                        .fetches = 102});
    gpu_release(gpu, &self->pooled_odds);
    self->pooled_odds = pooled_odds;
    gpu_release(gpu, &outline_odds);
}

static double step_length(const subject_scene *scene)
{
    return ZIGZAG * sqrt(fmin(USUAL_PIXELS / scene->width / scene->height, 1));
}

void subject_outline_take_key(subject_outline *self, subject_segmenter *segmenter, bool is_drawn)
{
    const subject_scene *scene = self->scene;
    gpu *gpu = scene->gpu;
    rect whole = {0, 0, scene->width, scene->height};
    gpu_texture *separability = matte_edges(scene, segmenter, whole);
    gpu_texture *costs = subject_acquire(scene, "outline's costs", GPU_RGBA32F);
    gpu_run(gpu,
            &(gpu_pass){
                .shader = "subject/outline_costs",
                .inputs = {{"probability", segmenter->probability}, {"separability", separability}},
                .uniforms = {{"is_drawn", {is_drawn}}, {"step_length", {step_length(scene)}}},
                .target = costs});
    gpu_texture *distances = subject_geodesic_distance(gpu, costs, SUBJECT_SUM_OF_COSTS, 1);
    filter_copy(gpu, distances, self->key_distance);
    update_confidence(self, &(subject_step_context){segmenter, .part = whole}, NULL);
    gpu_release(gpu, &distances);
    gpu_release(gpu, &costs);
    gpu_release(gpu, &separability);
}

void subject_outline_step(subject_outline *self, const subject_step_context *step,
                          const gpu_texture *difference)
{
    gpu_texture *separability = matte_edges(self->scene, step->segmenter, step->part);
    gpu_release(step->gpu, &separability);
    update_confidence(self, step, difference);
}

void subject_outline_draw(const subject_outline *self, const gpu_texture *probability, int scale,
                          const gpu_texture *last_matte, gpu_texture *matte,
                          gpu_texture *confidence)
{
    gpu_run(self->scene->gpu,
            &(gpu_pass){
                .shader = "subject/matte",
                .inputs = {{"probability", probability, GPU_LINEAR},
                           {"pooled_odds", self->pooled_odds, GPU_LINEAR},
                           {"motion", last_matte ? self->scene->motion : probability, GPU_LINEAR},
                           {"last_matte", last_matte ? last_matte : probability, GPU_LINEAR}},
                .uniforms = {{"scale", {scale}}, {"memory", {last_matte ? OUTLINE_MEMORY : 0}}},
                .target = matte,
                .second_target = confidence});
}
