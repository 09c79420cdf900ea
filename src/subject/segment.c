/* After GrabCut (Rother et al., 2004): histograms and a minimum cut improve each other in turn. */
#include "subject/segment.h"

#include "filter/filter.h"
#include "subject/flood.h"

enum { FEATURES = 3, SQUARE = 64 }; /* as in shaders/subject/bins.glsl */
enum { CORE_ROUNDS = 3 };

#define MARGIN_SHARE                                                                               \
    0.12 /* of the scene's height: how far the subject may reach beyond its box                    \
          */
#define SURE_PRIOR 0.2
#define SURE_BLURRED_LABEL 0.5
#define SLACK_PIXELS 2.0f

/* See shaders/subject/terms.glsl. */
typedef struct cut_settings {
    double weights[3], edge_weights[3], tension, bias;
    int steps;
} cut_settings;

/* Further cuts have better histograms, and lean on the prior less. The last heeds the footage
 * more than the paint, which may be drawn some pixels off; its prior is the cut before, blurred. */
static const cut_settings FIRST_CUT = {{0.2, 0.15, 1}, {20, 8, 12}, 4, -0.2, 20};
static const cut_settings FURTHER_CUT = {{0.2, 0.15, 0.7}, {20, 8, 12}, 4, -0.2, 20};
static const cut_settings LAST_CUT = {{0.25, 0, 1}, {10, 0, 25}, 2, 0, 15};

static const int FURTHER_CUTS[] = {
    [FSY_PRESET_DEFAULT] = 1, [FSY_PRESET_FAST] = 0, [FSY_PRESET_BEST] = 3};

typedef struct segmenter {
    const subject_scene *scene;
    gpu *gpu;
    rect part;
    const subject_clues *clues;
    gpu_texture *ratios, *labels;
    gpu_pair dual;
} segmenter;

static void learn_looks(const segmenter *self, const gpu_texture *labels, double margin)
{
    gpu *gpu = self->gpu;
    gpu_texture *counts =
        gpu_acquire(gpu, "histograms", FEATURES * SQUARE, 2 * SQUARE, gpu_count_format(gpu));
    gpu_scatter(
        gpu, FEATURES * divide_up(self->part.width, 2), divide_up(self->part.height, 2),
        &(gpu_pass){.shader = "subject/count",
                    .inputs = {{"colour", self->scene->colour},
                               {"paint", self->clues->paint},
                               {"labels", labels}},
                    .uniforms = {{"corner", {self->part.x, self->part.y}}, {"margin", {margin}}},
                    .target = counts,
                    .scatter.on_host = gpu_device(gpu)->is_software});
    gpu_run(gpu, &(gpu_pass){.shader = "subject/ratios",
                             .inputs = {{"counts", counts}},
                             .target = self->ratios,
                             .fetches = 46});
    gpu_release(gpu, &counts);
}

/* Starts from the last cut's dual field, and replaces the labels. */
static void cut(segmenter *self, const gpu_texture *prior, cut_settings settings)
{
    gpu *gpu = self->gpu;
    const double *weights = settings.weights, *edges = settings.edge_weights;
    gpu_texture *terms = subject_acquire(self->scene, "cut's terms", GPU_RG32F);
    gpu_run(gpu, &(gpu_pass){.shader = "subject/terms",
                             .inputs = {{"colour", self->scene->colour},
                                        {"paint", self->clues->paint},
                                        {"strengths", self->clues->strengths},
                                        {"ratios", self->ratios},
                                        {"prior", prior}},
                             .uniforms = {{"weights", {weights[0], weights[1], weights[2]}},
                                          {"edge_weights", {edges[0], edges[1], edges[2]}},
                                          {"tension", {settings.tension}},
                                          {"bias", {settings.bias}}},
                             .target = terms});
    for (int step = 0; step < settings.steps; step++) {
        gpu_run(gpu, &(gpu_pass){.shader = "subject/cut",
                                 .inputs = {{"dual", self->dual.front}, {"terms", terms}},
                                 .uniforms = {subject_bounds(self->part),
                                              {"momentum", {step / (step + 3.0)}}},
                                 .target = self->dual.back,
                                 .part = self->part,
                                 .fetches = 10});
        gpu_swap(&self->dual);
    }
    gpu_run(gpu, &(gpu_pass){.shader = "subject/sides",
                             .inputs = {{"dual", self->dual.front}, {"terms", terms}},
                             .uniforms = {subject_bounds(self->part)},
                             .target = self->labels});
    gpu_release(gpu, &terms);
}

/* Drops what only looks like the subject, and is not joined to anything that moves. */
static void keep_joined(segmenter *self)
{
    gpu *gpu = self->gpu;
    gpu_texture *steps = subject_acquire(self->scene, "core's steps", GPU_RGBA8);
    gpu_texture *kept = subject_acquire(self->scene, "labels", GPU_R32F);
    gpu_run(gpu, &(gpu_pass){.shader = "subject/core_steps",
                             .inputs = {{"labels", self->labels}, {"core", self->clues->core}},
                             .target = steps});
    gpu_texture *paths = subject_flood(gpu, steps, SUBJECT_DEAREST_STEP, CORE_ROUNDS);
    gpu_run(gpu, &(gpu_pass){.shader = "subject/reached",
                             .inputs = {{"labels", self->labels}, {"paths", paths}},
                             .target = kept});
    gpu_release(gpu, &self->labels);
    self->labels = kept;
    gpu_release(gpu, &paths);
    gpu_release(gpu, &steps);
}

static void cut_along_footage(segmenter *self)
{
    gpu_texture *blurred = subject_acquire(self->scene, "subject's prior", GPU_R32F);
    filter_blur(self->gpu, self->labels, FILTER_NO_ALPHA, SLACK_PIXELS, blurred);
    learn_looks(self, blurred, SURE_BLURRED_LABEL);
    gpu_clear(self->gpu, self->dual.front);
    cut(self, blurred, LAST_CUT);
    gpu_release(self->gpu, &blurred);
}

static void refine(segmenter *self, fsy_preset preset)
{
    const subject_scene *scene = self->scene;
    gpu *gpu = self->gpu;
    self->part = subject_grow(scene, self->clues->box, 1 + (int)(MARGIN_SHARE * scene->height));
    self->ratios = gpu_acquire(gpu, "likelihood ratios", 2 * SQUARE, SQUARE, GPU_R32F);
    self->dual = gpu_acquire_pair(gpu, "cut's dual", scene->width, scene->height, GPU_RGBA32F);
    gpu_clear(gpu, self->dual.front);
    learn_looks(self, self->clues->prior, SURE_PRIOR);
    cut(self, self->clues->prior, FIRST_CUT);
    keep_joined(self);
    for (int i = 0; i < FURTHER_CUTS[preset]; i++) {
        learn_looks(self, self->labels, 0);
        cut(self, self->clues->prior, FURTHER_CUT);
        keep_joined(self);
    }
    if (preset != FSY_PRESET_FAST)
        cut_along_footage(self);
    gpu_release_pair(gpu, &self->dual);
    gpu_release(gpu, &self->ratios);
}

gpu_texture *subject_segment(const subject_scene *scene, const subject_clues *clues,
                             fsy_preset preset)
{
    gpu *gpu = scene->gpu;
    segmenter self = {scene, gpu, .clues = clues,
                      .labels = subject_acquire(scene, "labels", GPU_R32F)};
    gpu_clear(gpu, self.labels);
    if (clues->box.width > 0 || gpu_is_warming_up(gpu))
        refine(&self, preset);
    return self.labels;
}
