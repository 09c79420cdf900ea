#include "subject/clues.h"

#include "subject/flood.h"
#include "subject/saliency.h"

#include <math.h>
#include <stdlib.h>

enum { ENCLOSURE_ROUNDS = 3 };

/* Brush strokes and hatching enclose everything a little. An outline must stand out from that. */
#define LEAST_BARRIER 0.03
#define BARRIER_OF_MEDIAN 2.5
#define LEAST_FIGURE_AREA 0.003f /* of the frame */
#define LEAST_FIGURE_MOTION 0.1f /* its mean evidence */
#define LEAST_FIGURE_SHARE 0.15f /* the figure's motion, over all that stands out */

/* What the prior gains outside the figure and inside it. */
static const double BY_OUTLINE[] = {-0.6, 0.5}, BY_BACKDROP[] = {-1, 1.5};

#define CORE_OF_BEST 0.6f
#define LEAST_CORE 0.32f
#define LEAST_CORE_BEFORE_BACKDROP 0.03f
#define BOX_OF_BEST 0.1f

static void study_paint(subject_clues *self, const subject_scene *scene, const clip_picture *key)
{
    gpu *gpu = scene->gpu;
    gpu_texture *flat =
        gpu_acquire(gpu, "flat key", key->texture->width, key->texture->height, GPU_RGBA8);
    gpu_texture *steps = subject_acquire(scene, "lines' steps", GPU_RGBA8);
    self->paint = subject_acquire(scene, "shrunk key", GPU_RGBA8);
    self->strengths = subject_acquire(scene, "lines and edges", GPU_RGBA8);
    gpu_run(gpu, &(gpu_pass){.shader = "flow/flatten",
                             .inputs = {{"frame", key->texture}},
                             .uniforms = {{"channels", {key->channels}}},
                             .target = flat});
    subject_shrink(scene, flat, self->paint, steps);
    gpu_run(gpu, &(gpu_pass){.shader = "subject/lines",
                             .inputs = {{"paint", self->paint}, {"colour", scene->colour}},
                             .target = steps,
                             .second_target = self->strengths,
                             .fetches = 24});
    self->enclosure = subject_flood(gpu, steps, SUBJECT_DEAREST_STEP, 4);
    gpu_show_final(gpu, (gpu_view){"subject lines", self->strengths, GPU_VIEW_COLOUR, 3});
    gpu_show_final(gpu, (gpu_view){"subject enclosure", self->enclosure, GPU_VIEW_COLOUR, 1});
    gpu_release(gpu, &flat);
    gpu_release(gpu, &steps);
}

static bool is_all_plain(const subject_clues *self)
{
    return self->backdrop.plainness == SUBJECT_ALL_PLAIN;
}

/* A pass that includes shaders/subject/figure.glsl. */
static gpu_pass figure_pass(const subject_clues *self, const char *shader,
                            const gpu_texture *evidence, double least_barrier)
{
    const gpu_texture *difference = self->backdrop.difference;
    return (gpu_pass){
        .shader = shader,
        .inputs = {{"enclosure", self->enclosure},
                   {"difference", difference ? difference : self->enclosure},
                   {"evidence", evidence, GPU_LINEAR}},
        .uniforms = {{"by_figure"},
                     {"least_barrier", {least_barrier}},
                     {"has_backdrop", {difference != NULL}},
                     {"is_all_plain", {is_all_plain(self)}}},
    };
}

static subject_texel *survey_figure(const subject_clues *self, const subject_scene *scene,
                                    const gpu_texture *evidence, double least_barrier)
{
    return subject_survey(scene->gpu, scene->columns, scene->rows,
                          figure_pass(self, "subject/figure_survey", evidence, least_barrier));
}

/* Fills the prior. Returns a new texture with the part of it that comes from motion. */
static gpu_texture *weigh_figure(subject_clues *self, const subject_scene *scene,
                                 const gpu_texture *evidence)
{
    int count = scene->columns * scene->rows;
    subject_texel *cells = survey_figure(self, scene, evidence, LEAST_BARRIER);
    double barrier =
        LEAST_BARRIER + BARRIER_OF_MEDIAN * (cells ? subject_quantile(cells, count, 3, 0.5f) : 0);
    free(cells);
    cells = survey_figure(self, scene, evidence, barrier);
    float salient = 0, in_figure = 0, area = 0;
    for (int i = 0; cells && i < count; i++) {
        salient += cells[i][0];
        in_figure += cells[i][1];
        area += cells[i][2];
    }
    free(cells);
    gpu_pass pass = figure_pass(self, "subject/prior", evidence, barrier);
    const double *gains = is_all_plain(self) ? BY_BACKDROP : BY_OUTLINE;
    self->has_figure = is_all_plain(self) || (in_figure > LEAST_FIGURE_SHARE * salient &&
                                              in_figure > LEAST_FIGURE_MOTION * area &&
                                              area > LEAST_FIGURE_AREA * (float)count);
    if (self->has_figure)
        pass.uniforms[0] = (gpu_uniform){"by_figure", {gains[0], gains[1]}};
    pass.target = self->prior = subject_acquire(scene, "subject's prior", GPU_R32F);
    pass.second_target = subject_acquire(scene, "motion's evidence", GPU_R32F);
    gpu_run(scene->gpu, &pass);
    gpu_show_final(scene->gpu,
                   (gpu_view){"subject prior", self->prior, GPU_VIEW_HEAT, .range = {1}});
    return pass.second_target;
}

static subject_texel *gather(const subject_scene *scene, const gpu_texture *evidence)
{
    return subject_survey(
        scene->gpu, scene->columns, scene->rows,
        (gpu_pass){.shader = "subject/gather", .inputs = {{"evidence", evidence, GPU_LINEAR}}});
}

/* The cells whose motion is near the best. */
static void find_core(subject_clues *self, const subject_scene *scene, const gpu_texture *motion)
{
    int count = scene->columns * scene->rows;
    subject_texel *cells = gather(scene, motion), *priors = gather(scene, self->prior);
    self->core = subject_acquire_cells(scene, "subject's core");
    float best = 0;
    for (int i = 0; cells && i < count; i++)
        best = fmaxf(best, cells[i][0]);
    if (priors && best > (is_all_plain(self) ? LEAST_CORE_BEFORE_BACKDROP : LEAST_CORE)) {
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

subject_clues subject_gather_clues(const subject_scene *scene, const clip_walk *walk,
                                   const clip_frame *frame)
{
    subject_clues self = {.backdrop = subject_subtract_backdrop(scene, SUBJECT_ALL_PLAIN)};
    gpu_texture *evidence = subject_find_saliency(scene, walk, frame);
    study_paint(&self, scene, &walk->key->picture);
    gpu_texture *motion = weigh_figure(&self, scene, evidence);
    find_core(&self, scene, motion);
    gpu_release(scene->gpu, &motion);
    gpu_release(scene->gpu, &evidence);
    return self;
}

void subject_release_clues(gpu *gpu, subject_clues *clues)
{
    gpu_release(gpu, &clues->paint);
    gpu_release(gpu, &clues->strengths);
    gpu_release(gpu, &clues->enclosure);
    gpu_release(gpu, &clues->backdrop.difference);
    gpu_release(gpu, &clues->prior);
    gpu_release(gpu, &clues->core);
}
