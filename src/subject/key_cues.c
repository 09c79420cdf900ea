#include "subject/key_cues.h"

#include "subject/cells.h"
#include "subject/geodesic.h"
#include "subject/saliency.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { ENCLOSURE_ROUNDS = 4 };

/* Brush strokes and hatching enclose everything a little. An outline must stand out from that. */
#define LEAST_BARRIER 0.03
#define BARRIER_OF_MEDIAN 2.5
#define BARRIER_OF_MOVING 0.5 /* of what encloses the moving parts */

/* Between these a figure goes from counting for nothing to counting in full. */
static const float FIGURE_AREAS[] = {0.001f, 0.003f}; /* shares of the frame */
static const float FIGURE_SHARES[] = {0.15f, 0.45f};  /* of all motion */
static const float FIGURE_MOTIONS[] = {0.03f, 0.25f}; /* its mean evidence */
#define TRUSTED_FIT 0.4f
#define CLUTTER_SHARE 0.25f

/* Mean evidence of motion around a cell. The more else points to a subject, the less it takes. */
#define CORE_OF_BEST 0.6f
#define LEAST_CORE 0.32f
#define LEAST_DRAWN_CORE 0.2f
#define LEAST_CORE_BEFORE_BACKDROP 0.03f
#define BOX_OF_BEST 0.1f

static void find_lines(subject_key_cues *self, const subject_scene *scene, const clip_picture *key,
                       const gpu_texture *evidence)
{
    gpu *gpu = scene->gpu;
    gpu_texture *flat = flow_flatten(gpu, "flat key", key->texture, key->channels, FSY_U8);
    gpu_texture *costs = subject_acquire(scene, "lines' costs", GPU_RGBA8);
    self->paint = subject_acquire(scene, "shrunk key", GPU_RGBA8);
    self->strengths = subject_acquire(scene, "lines and edges", GPU_RGBA8);
    subject_shrink(scene, flat, self->paint, costs);
    gpu_run(gpu, &(gpu_pass){.shader = "subject/lines",
                             .inputs = {{"paint", self->paint},
                                        {"colour", scene->colour},
                                        {"evidence", evidence, GPU_LINEAR}},
                             .target = costs,
                             .second_target = self->strengths,
                             .fetches = 24});
    self->enclosure = subject_geodesic_distance(gpu, costs, SUBJECT_MINIMAX, ENCLOSURE_ROUNDS);
    gpu_show_final(gpu, (gpu_view){"subject lines", self->strengths, GPU_VIEW_COLOUR, 3});
    gpu_show_final(gpu, (gpu_view){"subject enclosure", self->enclosure, GPU_VIEW_COLOUR, 1});
    gpu_release(gpu, &flat);
    gpu_release(gpu, &costs);
}

static bool is_all_plain(const subject_key_cues *self)
{
    return self->backdrop.plainness == SUBJECT_ALL_PLAIN;
}

/* A pass that includes shaders/subject/figure.glsl. */
static gpu_pass figure_pass(const subject_key_cues *self, const char *shader,
                            const gpu_texture *evidence, double least_barrier)
{
    const gpu_texture *difference = self->backdrop.difference;
    return (gpu_pass){
        .shader = shader,
        .inputs = {{"enclosure", self->enclosure},
                   {"difference", difference ? difference : self->enclosure},
                   {"strengths", self->strengths},
                   {"evidence", evidence, GPU_LINEAR}},
        .uniforms = {{"figure_fit"},
                     {"least_barrier", {least_barrier}},
                     {"has_backdrop", {difference != NULL}},
                     {"is_all_plain", {is_all_plain(self)}}},
    };
}

static subject_texel *reduce_figure(const subject_key_cues *self, const subject_scene *scene,
                                    const gpu_texture *evidence, double least_barrier)
{
    return subject_reduce_cells(scene->gpu, scene->columns, scene->rows,
                                figure_pass(self, "subject/figure_cells", evidence, least_barrier));
}

/* Takes over the cells. The least strength of a line that counts as an outline. */
static double find_barrier(subject_texel *cells, int count)
{
    if (!cells)
        return LEAST_BARRIER;
    double moving = FLT_EPSILON, sum = 0;
    for (int i = 0; i < count; i++) {
        moving += cells[i][1];
        sum += cells[i][1] * cells[i][3];
    }
    double median = subject_quantile(cells, count, 3, 0.5f);
    free(cells);
    return fmax(LEAST_BARRIER + BARRIER_OF_MEDIAN * median, BARRIER_OF_MOVING * sum / moving);
}

static float ramp(const float ends[2], float value)
{
    return fminf(fmaxf((value - ends[0]) / (ends[1] - ends[0]), 0), 1);
}

/* Takes over the cells. From 0 to 1, `fit` says how far the figure has all of the motion, and how
 * far all of it moves. */
static void fit_figure(subject_texel *cells, int count, float fit[2])
{
    float beside = FLT_EPSILON, within = 0, area = FLT_EPSILON;
    for (int i = 0; cells && i < count; i++) {
        beside += cells[i][0];
        within += cells[i][1];
        area += cells[i][2];
    }
    free(cells);
    fit[0] =
        ramp(FIGURE_AREAS, area / (float)count) * ramp(FIGURE_SHARES, within / (within + beside));
    fit[1] = fit[0] * ramp(FIGURE_MOTIONS, within / area);
}

/* Whether much of what stands before the backdrop lies outside the drawn outline. */
static bool has_clutter(const subject_key_cues *self, const subject_scene *scene, double barrier)
{
    subject_texel *cells =
        subject_reduce_cells(scene->gpu, scene->columns, scene->rows,
                             figure_pass(self, "subject/clutter", NULL, barrier));
    float standing = 0, outside = 0;
    for (int i = 0; cells && i < scene->columns * scene->rows; i++) {
        standing += cells[i][0];
        outside += cells[i][1];
    }
    free(cells);
    return outside > CLUTTER_SHARE * standing;
}

/* Fills the prior. Returns a new texture with the part of it that comes from motion. */
static gpu_texture *find_prior(subject_key_cues *self, const subject_scene *scene,
                               const gpu_texture *evidence)
{
    int count = scene->columns * scene->rows;
    bool seems_all_plain = is_all_plain(self);
    if (seems_all_plain) /* until the drawn outline has been tested for clutter */
        self->backdrop.plainness = SUBJECT_PARTLY_PLAIN;
    double barrier = find_barrier(reduce_figure(self, scene, evidence, LEAST_BARRIER), count);
    float fit[2];
    fit_figure(reduce_figure(self, scene, evidence, barrier), count, fit);
    if (seems_all_plain && !(fit[1] > TRUSTED_FIT && has_clutter(self, scene, barrier))) {
        self->backdrop.plainness = SUBJECT_ALL_PLAIN;
        fit[0] = fit[1] = 1;
    }
    self->has_figure = fit[1] > TRUSTED_FIT;
    gpu_pass pass = figure_pass(self, "subject/prior", evidence, barrier);
    pass.uniforms[0] = (gpu_uniform){"figure_fit", {fit[0], fit[1]}};
    pass.target = self->prior = subject_acquire(scene, "subject's prior", GPU_R32F);
    pass.second_target = subject_acquire(scene, "motion's evidence", GPU_R32F);
    gpu_run(scene->gpu, &pass);
    gpu_show_final(scene->gpu,
                   (gpu_view){"subject prior", self->prior, GPU_VIEW_HEAT, .range = {1}});
    return pass.second_target;
}

static subject_texel *cell_means(const subject_scene *scene, const gpu_texture *evidence)
{
    return subject_reduce_cells(scene->gpu, scene->columns, scene->rows,
                                (gpu_pass){.shader = "subject/evidence_cells",
                                           .inputs = {{"evidence", evidence, GPU_LINEAR}}});
}

/* The core is the cells whose evidence of motion is near the strongest. */
static void find_core(subject_key_cues *self, const subject_scene *scene, const gpu_texture *motion)
{
    int count = scene->columns * scene->rows;
    subject_texel *cells = cell_means(scene, motion), *priors = cell_means(scene, self->prior);
    self->core = subject_acquire_cells(scene, "subject's core");
    float best = 0;
    for (int i = 0; cells && i < count; i++)
        best = fmaxf(best, cells[i][0]);
    float least = is_all_plain(self) ? LEAST_CORE_BEFORE_BACKDROP
                  : self->has_figure ? LEAST_DRAWN_CORE
                                     : LEAST_CORE;
    if (cells && priors && best > least) {
        for (int i = 0; i < count; i++) {
            cells[i][0] = cells[i][0] > CORE_OF_BEST * best;
            if (cells[i][0] > 0 || priors[i][0] > BOX_OF_BEST * best)
                self->box = subject_add_cell(self->box, i % scene->columns, i / scene->columns);
        }
        gpu_write(scene->gpu, self->core, cells);
    }
    free(cells);
    free(priors);
}

subject_key_cues subject_find_key_cues(const subject_scene *scene, const clip_walk *walk,
                                       const clip_frame *frame)
{
    subject_key_cues self = {.backdrop = subject_subtract_backdrop(scene, SUBJECT_ALL_PLAIN)};
    gpu_texture *evidence = subject_find_saliency(scene, walk, frame);
    find_lines(&self, scene, &walk->key->picture, evidence);
    gpu_texture *motion = find_prior(&self, scene, evidence);
    find_core(&self, scene, motion);
    gpu_release(scene->gpu, &motion);
    gpu_release(scene->gpu, &evidence);
    return self;
}

void subject_release_key_cues(gpu *gpu, subject_key_cues *cues)
{
    gpu_release(gpu, &cues->paint);
    gpu_release(gpu, &cues->strengths);
    gpu_release(gpu, &cues->enclosure);
    gpu_release(gpu, &cues->backdrop.difference);
    gpu_release(gpu, &cues->prior);
    gpu_release(gpu, &cues->core);
}
