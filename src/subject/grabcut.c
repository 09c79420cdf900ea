/* After GrabCut (Rother et al., 2004): histograms and a minimum cut improve each other in turn.
 * The cut is solved as a total variation problem, which suits a GPU. */
#include "subject/grabcut.h"

#include "filter/filter.h"
#include "subject/geodesic.h"

enum { CORE_ROUNDS = 3 };

/* How far the subject may reach beyond its box, as a share of the scene's height. */
#define MARGIN_SHARE 0.12
/* A pixel whose label is nearer to 0 than these is left out of the histograms. */
#define PRIOR_MARGIN 0.2
#define BLURRED_LABEL_MARGIN 0.5
#define SLACK_PIXELS 2.0f /* by which the last cut may move the outline */

typedef struct cut_settings {
    double weights[3];      /* of the footage's colours, the paint's and the prior */
    double edge_weights[3]; /* of drawn lines, the paint's edges and the footage's */
    double tension;         /* the cost of a pixel of outline, away from edges */
    double bias;            /* towards the subject */
    int iterations;
} cut_settings;

/* Further cuts have better histograms, and lean on the prior less. The last heeds the footage
 * more than the paint, which may be drawn some pixels off; its prior is the cut before, blurred. */
static const cut_settings FIRST_CUT = {{0.2, 0.15, 1}, {20, 8, 12}, 4, -0.2, 20};
static const cut_settings FURTHER_CUT = {{0.2, 0.15, 0.7}, {20, 8, 12}, 4, -0.2, 20};
static const cut_settings LAST_CUT = {{0.25, 0, 1}, {10, 0, 25}, 2, 0, 15};

static const int FURTHER_CUTS[] = {
    [FSY_PRESET_DEFAULT] = 1, [FSY_PRESET_FAST] = 0, [FSY_PRESET_BEST] = 3};

typedef struct grabcut {
    const subject_scene *scene;
    gpu *gpu;
    rect part;
    const subject_key_cues *cues;
    gpu_texture *ratios, *labels;
    gpu_pair dual;
} grabcut;

static void update_histograms(const grabcut *self, const gpu_texture *labels, double margin)
{
    gpu *gpu = self->gpu;
    gpu_texture *counts =
        gpu_acquire(gpu, "histograms", SUBJECT_HISTOGRAMS * SUBJECT_HISTOGRAM_SIDE,
                    2 * SUBJECT_HISTOGRAM_SIDE, gpu_count_format(gpu));
    gpu_scatter(
        gpu, SUBJECT_HISTOGRAMS * divide_up(self->part.width, 2), divide_up(self->part.height, 2),
        &(gpu_pass){.shader = "subject/histogram",
                    .inputs = {{"colour", self->scene->colour},
                               {"paint", self->cues->paint},
                               {"labels", labels}},
                    .uniforms = {{"corner", {self->part.x, self->part.y}}, {"margin", {margin}}},
                    .target = counts,
                    .scatter.on_host = gpu_device(gpu)->is_software});
    gpu_run(gpu, &(gpu_pass){.shader = "subject/likelihood_ratios",
                             .inputs = {{"counts", counts}},
                             .target = self->ratios,
                             .fetches = 46});
    gpu_release(gpu, &counts);
}

/* Starts from the last cut's dual field, and replaces the labels. */
static void minimum_cut(grabcut *self, const gpu_texture *prior, cut_settings settings)
{
    gpu *gpu = self->gpu;
    const double *weights = settings.weights, *edges = settings.edge_weights;
    gpu_texture *terms = subject_acquire(self->scene, "cut's terms", GPU_RG32F);
    gpu_run(gpu, &(gpu_pass){.shader = "subject/tv_terms",
                             .inputs = {{"colour", self->scene->colour},
                                        {"paint", self->cues->paint},
                                        {"strengths", self->cues->strengths},
                                        {"ratios", self->ratios},
                                        {"prior", prior}},
                             .uniforms = {{"weights", {weights[0], weights[1], weights[2]}},
                                          {"edge_weights", {edges[0], edges[1], edges[2]}},
                                          {"tension", {settings.tension}},
                                          {"bias", {settings.bias}}},
                             .target = terms});
    for (int i = 0; i < settings.iterations; i++) {
        gpu_run(gpu,
                &(gpu_pass){.shader = "subject/tv_step",
                            .inputs = {{"dual", self->dual.front}, {"terms", terms}},
                            .uniforms = {subject_bounds(self->part), {"momentum", {i / (i + 3.0)}}},
                            .target = self->dual.back,
                            .part = self->part,
                            .fetches = 10});
        gpu_swap(&self->dual);
    }
    gpu_run(gpu, &(gpu_pass){.shader = "subject/tv_labels",
                             .inputs = {{"dual", self->dual.front}, {"terms", terms}},
                             .uniforms = {subject_bounds(self->part)},
                             .target = self->labels});
    gpu_release(gpu, &terms);
}

/* Drops what only looks like the subject, and is not connected to anything that moves. */
static void keep_connected(grabcut *self)
{
    gpu *gpu = self->gpu;
    gpu_texture *costs = subject_acquire(self->scene, "core's costs", GPU_RGBA8);
    gpu_texture *kept = subject_acquire(self->scene, "labels", GPU_R32F);
    gpu_run(gpu, &(gpu_pass){.shader = "subject/core_costs",
                             .inputs = {{"labels", self->labels}, {"core", self->cues->core}},
                             .target = costs});
    gpu_texture *distances = subject_geodesic_distance(gpu, costs, SUBJECT_MINIMAX, CORE_ROUNDS);
    gpu_run(gpu, &(gpu_pass){.shader = "subject/connected",
                             .inputs = {{"labels", self->labels}, {"distances", distances}},
                             .target = kept});
    gpu_release(gpu, &self->labels);
    self->labels = kept;
    gpu_release(gpu, &distances);
    gpu_release(gpu, &costs);
}

static void cut_along_footage(grabcut *self)
{
    gpu_texture *blurred = subject_acquire(self->scene, "subject's prior", GPU_R32F);
    filter_blur(self->gpu, self->labels, FILTER_NO_ALPHA, SLACK_PIXELS, blurred);
    update_histograms(self, blurred, BLURRED_LABEL_MARGIN);
    gpu_clear(self->gpu, self->dual.front);
    minimum_cut(self, blurred, LAST_CUT);
    gpu_release(self->gpu, &blurred);
}

static void refine(grabcut *self, fsy_preset preset)
{
    const subject_scene *scene = self->scene;
    gpu *gpu = self->gpu;
    self->part = subject_grow(scene, self->cues->box, 1 + (int)(MARGIN_SHARE * scene->height));
    self->ratios = gpu_acquire(gpu, "likelihood ratios", 2 * SUBJECT_HISTOGRAM_SIDE,
                               SUBJECT_HISTOGRAM_SIDE, GPU_R32F);
    self->dual = gpu_acquire_pair(gpu, "cut's dual", scene->width, scene->height, GPU_RGBA32F);
    gpu_clear(gpu, self->dual.front);
    update_histograms(self, self->cues->prior, PRIOR_MARGIN);
    minimum_cut(self, self->cues->prior, FIRST_CUT);
    keep_connected(self);
    for (int i = 0; i < FURTHER_CUTS[preset]; i++) {
        update_histograms(self, self->labels, 0);
        minimum_cut(self, self->cues->prior, FURTHER_CUT);
        keep_connected(self);
    }
    if (preset != FSY_PRESET_FAST)
        cut_along_footage(self);
    gpu_release_pair(gpu, &self->dual);
    gpu_release(gpu, &self->ratios);
}

gpu_texture *subject_grabcut(const subject_scene *scene, const subject_key_cues *cues,
                             fsy_preset preset)
{
    gpu *gpu = scene->gpu;
    grabcut self = {scene, gpu, .cues = cues, .labels = subject_acquire(scene, "labels", GPU_R32F)};
    gpu_clear(gpu, self.labels);
    if (cues->box.width > 0 || gpu_is_warming_up(gpu))
        refine(&self, preset);
    return self.labels;
}
