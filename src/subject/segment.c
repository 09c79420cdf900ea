/* After GrabCut (Rother et al., 2004): histograms and a minimum cut improve each other in turn. */
#include "subject/segment.h"

#include "filter/filter.h"
#include "subject/flood.h"

enum { FEATURES = 3, SQUARE = 64 }; /* as in shaders/subject/bins.glsl */
enum { CORE_ROUNDS = 3 };

#define MARGIN_SHARE 0.12 /* of the scene's height: how far the subject may reach beyond its core  \
                           */
#define SURE_EVIDENCE 0.2

/* See shaders/subject/terms.glsl. */
typedef struct cut_settings {
    double weights[3], edge_weights[3], tension, bias;
    int steps;
} cut_settings;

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
    gpu_show_final(gpu, (gpu_view){"subject cut", self->labels, GPU_VIEW_HEAT, .range = {1}});
    gpu_release(gpu, &terms);
}

/* Drops what only looks like the subject, and is not joined to anything that moves. */
static void keep_joined(segmenter *self, const gpu_texture *core)
{
    gpu *gpu = self->gpu;
    gpu_texture *steps = subject_acquire(self->scene, "core's steps", GPU_RGBA8);
    gpu_texture *kept = subject_acquire(self->scene, "labels", GPU_R32F);
    gpu_run(gpu, &(gpu_pass){.shader = "subject/core_steps",
                             .inputs = {{"labels", self->labels}, {"core", core}},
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

static void refine(segmenter *self)
{
    const subject_scene *scene = self->scene;
    gpu *gpu = self->gpu;
    self->part = subject_grow(scene, self->clues->box, 1 + (int)(MARGIN_SHARE * scene->height));
    self->ratios = gpu_acquire(gpu, "likelihood ratios", 2 * SQUARE, SQUARE, GPU_R32F);
    self->dual = gpu_acquire_pair(gpu, "cut's dual", scene->width, scene->height, GPU_RGBA32F);
    gpu_clear(gpu, self->dual.front);
    cut_settings settings = {{0.2, 0.15, 1}, {20, 8, 12}, 4, -0.2, 20};
    learn_looks(self, self->clues->prior, SURE_EVIDENCE);
    cut(self, self->clues->prior, settings);
    keep_joined(self, self->clues->core);
    learn_looks(self, self->labels, 0);
    settings.weights[2] = 0.7;
    cut(self, self->clues->prior, settings);
    keep_joined(self, self->clues->core);
    if (1) {
        gpu_texture *prior = subject_acquire(scene, "subject's prior", GPU_R32F);
        filter_blur(gpu, self->labels, FILTER_NO_ALPHA, 2, prior);
        learn_looks(self, prior, 0.5);
        gpu_clear(gpu, self->dual.front);
        cut(self, prior, (cut_settings){{0.25, 0, 1}, {10, 0, 25}, 2, 0, 15});
        gpu_release(gpu, &prior);
    }
    gpu_release_pair(gpu, &self->dual);
    gpu_release(gpu, &self->ratios);
}

gpu_texture *subject_segment(const subject_scene *scene, const subject_clues *clues)
{
    gpu *gpu = scene->gpu;
    segmenter self = {scene, gpu, .clues = clues,
                      .labels = subject_acquire(scene, "labels", GPU_R32F)};
    gpu_clear(gpu, self.labels);
    if (clues->box.width > 0 || gpu_is_rehearsing(gpu))
        refine(&self);
    return self.labels;
}
