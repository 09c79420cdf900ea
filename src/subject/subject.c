#include "subject/subject.h"

#include "filter/filter.h"
#include "subject/grabcut.h"

#include <stdlib.h>

/* Log odds for having a backdrop's colour, and for not having it. Where other things stand before
 * the backdrop, the latter is weak evidence. */
static const double BACKDROP_WEIGHTS[][2] = {
    [SUBJECT_PARTLY_PLAIN] = {4, 1.5},
    [SUBJECT_ALL_PLAIN] = {15, 15},
};

enum { SAVED_TEXELS = sizeof(subject_saved_facts) / sizeof(uint32_t) };

/* The scene is a level of the pyramid, and no finer than the nodes. */
static int scene_scale(const clip *clip, int level, fsy_preset preset)
{
    int scale = 1 << level;
    while ((int64_t)divide_up(clip->video.width, scale) * divide_up(clip->video.height, scale) >
           subject_most_pixels(preset))
        scale *= 2;
    return scale;
}

/* `layers` is NULL at a key. */
static void update_clean_plate(subject *self, const gpu_texture *layers)
{
    const subject_scene *scene = &self->scene;
    gpu_texture *plate = subject_acquire(scene, "clean plate", GPU_RGBA16F);
    gpu_run(scene->gpu,
            &(gpu_pass){.shader = "subject/clean_plate",
                        .inputs = {{"clean_plate", self->clean_plate, GPU_LINEAR},
                                   {"layers", layers ? layers : scene->colour, GPU_LINEAR},
                                   {"colour", scene->colour},
                                   {"probability", self->segmenter.probability, GPU_LINEAR}},
                        .uniforms = {{"is_first", {!layers}}},
                        .target = plate});
    gpu_release(scene->gpu, &self->clean_plate);
    self->clean_plate = plate;
}

static void draw(subject *self, bool is_key)
{
    gpu *gpu = self->scene.gpu;
    gpu_texture *last = self->matte;
    self->matte = gpu_acquire_like(gpu, "subject", last, GPU_R8);
    subject_outline_draw(&self->outline, self->segmenter.probability,
                         self->scene.scale >> self->level, is_key ? NULL : last, self->matte,
                         self->confidence);
    gpu_release(gpu, &last);
    gpu_show_final(gpu, (gpu_view){"subject", self->matte, GPU_VIEW_COLOUR, 1});
    gpu_show_final(gpu, (gpu_view){"subject sureness", self->confidence, GPU_VIEW_COLOUR, 1});
}

static void save_facts(subject *self, subject_plainness plainness)
{
    self->saved = (subject_saved_facts){self->segmenter.facts, plainness, self->scene.number};
    gpu_write(self->scene.gpu, self->saved_texture, &self->saved);
}

/* The labels are above `middle` on the subject. */
static void take_key(subject *self, const gpu_texture *labels, double middle, bool is_drawn,
                     subject_plainness plainness)
{
    const subject_scene *scene = &self->scene;
    gpu_run(scene->gpu,
            &(gpu_pass){.shader = "subject/seed",
                        .inputs = {{"labels", labels, GPU_LINEAR}},
                        .uniforms = {{"size", {scene->width, scene->height}}, {"middle", {middle}}},
                        .target = self->segmenter.probability,
                        .second_target = self->segmenter.matches});
    subject_outline_take_key(&self->outline, &self->segmenter, is_drawn);
    subject_segmenter_take_key(&self->segmenter, scene);
    update_clean_plate(self, NULL);
    draw(self, true);
    save_facts(self, plainness);
}

static void add_textures(subject *self, clip_walk *walk)
{
    const clip *clip = walk->clip;
    int width = divide_up(clip->video.width, 1 << self->level);
    int height = divide_up(clip->video.height, 1 << self->level);
    subject_scene *scene = &self->scene;
    subject_scene_start(scene, walk, scene_scale(clip, self->level, clip->params.preset));
    subject_segmenter_start(&self->segmenter, scene, walk);
    subject_outline_start(&self->outline, scene, walk);
    const clip_texture rows[] = {
        {&self->key_matte, "key's subject", GPU_R8, false, NULL, width, height},
        {&self->matte, "subject", GPU_R8, true, NULL, width, height},
        {&self->confidence, "subject's confidence", GPU_R8, true, NULL, width, height},
        {&self->clean_plate, "clean plate", GPU_RGBA16F, true, NULL, scene->width, scene->height},
        {&self->saved_texture, "subject's facts", GPU_R32UI, true, NULL, SAVED_TEXELS, 1},
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        clip_state_add(&walk->state, rows[i]);
}

/* Segments the key's frame. It has a scene of its own, of one size in every preset, since a coarser
 * one would lose the painter's lines. */
static void find(subject *self, const clip_walk *walk, const clip_frame *frame)
{
    gpu *gpu = walk->clip->gpu;
    clip_walk aside = {walk->clip, .state = {gpu}};
    subject_scene scene;
    subject_scene_start(&scene, &aside, scene_scale(walk->clip, 0, FSY_PRESET_DEFAULT));
    subject_scene_advance(&scene, frame, NULL);
    subject_key_cues cues = subject_find_key_cues(&scene, walk, frame);
    gpu_texture *labels = subject_grabcut(&scene, &cues, walk->clip->params.preset);
    self->is_outlined = cues.has_figure;
    take_key(self, labels, 0, cues.has_figure, cues.backdrop.plainness);
    gpu_release(gpu, &labels);
    subject_release_key_cues(gpu, &cues);
    clip_state_release(&aside.state);
}

void subject_start(subject *self, clip_walk *walk, const clip_frame *frame, int level,
                   const gpu_texture *drawn)
{
    gpu *gpu = walk->clip->gpu;
    self->level = level;
    gpu_begin_group(gpu, "subject");
    add_textures(self, walk);
    subject_scene_advance(&self->scene, frame, NULL);
    if (drawn)
        take_key(self, drawn, 0.5, true, SUBJECT_NOT_PLAIN);
    else
        find(self, walk, frame);
    filter_copy(gpu, self->matte, self->key_matte);
    gpu_end_group(gpu);
}

static void add_outline_cues(const subject *self, subject_step_context *step,
                             subject_backdrop backdrop)
{
    const double *weights = BACKDROP_WEIGHTS[backdrop.plainness];
    const gpu_texture *colour = self->scene.colour;
    gpu_run(
        step->gpu,
        &(gpu_pass){.shader = "subject/outline_cues",
                    .inputs = {{"odds", step->odds.front},
                               {"colour", colour},
                               {"layers", step->layers, GPU_LINEAR},
                               {"probability", self->segmenter.probability, GPU_LINEAR},
                               {"clean_plate", self->clean_plate, GPU_LINEAR},
                               {"difference", backdrop.difference ? backdrop.difference : colour}},
                    .uniforms = {{"backdrop_weights", {weights[0], weights[1]}}},
                    .target = step->odds.back,
                    .part = step->part,
                    .fetches = 11});
    gpu_swap(&step->odds);
}

static void follow(subject *self, subject_plainness key_plainness)
{
    subject_backdrop backdrop = subject_subtract_backdrop(&self->scene, key_plainness);
    subject_step_context step = subject_segmenter_begin_step(&self->segmenter, &self->scene);
    add_outline_cues(self, &step, backdrop);
    subject_segmenter_decide(&step);
    subject_outline_step(&self->outline, &step, backdrop.difference);
    update_clean_plate(self, step.layers);
    subject_segmenter_end_step(&step);
    gpu_release(step.gpu, &backdrop.difference);
}

/* The host's copy serves unless frames were skipped, when a checkpoint has filled the texture. */
static subject_saved_facts load_facts(subject *self, int frame)
{
    subject_saved_facts *saved = &self->saved;
    if (saved->facts.is_active && abs(frame - saved->frame) > 1)
        gpu_read(self->scene.gpu, self->saved_texture, saved);
    saved->plainness = clamp_int(saved->plainness, SUBJECT_NOT_PLAIN, SUBJECT_ALL_PLAIN);
    saved->frame = frame;
    return *saved;
}

void subject_step(subject *self, const clip_frame *frame, const clip_motion *motion)
{
    gpu *gpu = self->scene.gpu;
    subject_saved_facts saved = load_facts(self, frame->number);
    if (!saved.facts.is_active && !gpu_is_warming_up(gpu))
        return;
    gpu_begin_group(gpu, "subject");
    self->segmenter.facts = saved.facts;
    subject_scene_advance(&self->scene, frame, motion);
    follow(self, saved.plainness);
    draw(self, false);
    save_facts(self, saved.plainness);
    gpu_end_group(gpu);
}

void subject_restart(subject *self, const clip_frame *frame, const gpu_texture *matte)
{
    subject_saved_facts saved = self->saved;
    if (!saved.facts.is_active)
        return;
    subject_scene_advance(&self->scene, frame, NULL);
    take_key(self, matte, 0.5, false, saved.plainness);
}
