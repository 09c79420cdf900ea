#include "subject/subject.h"

#include "filter/filter.h"
#include "subject/segment.h"

/* Of the scene, which is a level of the pyramid and no finer than the nodes. */
static const int MOST_PIXELS[] = {
    [FSY_PRESET_DEFAULT] = 640 * 360,
    [FSY_PRESET_FAST] = 320 * 180,
    [FSY_PRESET_BEST] = 640 * 360,
};

enum { FACT_TEXELS = sizeof(subject_facts) / sizeof(uint32_t) };

static int scene_scale(const clip *clip, int level)
{
    int scale = 1 << level;
    while ((int64_t)divide_up(clip->video.width, scale) * divide_up(clip->video.height, scale) >
           MOST_PIXELS[clip->params.preset])
        scale *= 2;
    return scale;
}

static void draw(subject *self)
{
    gpu *gpu = self->scene.gpu;
    gpu_run(gpu, &(gpu_pass){.shader = "subject/outline",
                             .inputs = {{"belief", self->tracker.belief, GPU_LINEAR}},
                             .uniforms = {{"scale", {self->scene.scale >> self->level}}},
                             .target = self->matte,
                             .second_target = self->sureness});
    gpu_write(gpu, self->facts, &self->tracker.facts);
    gpu_show_final(gpu, (gpu_view){"subject", self->matte, GPU_VIEW_COLOUR, 1});
    gpu_show_final(gpu, (gpu_view){"subject sureness", self->sureness, GPU_VIEW_COLOUR, 1});
}

static void take_labels(subject *self, const gpu_texture *labels, double middle)
{
    const subject_scene *scene = &self->scene;
    gpu_run(scene->gpu,
            &(gpu_pass){.shader = "subject/believe",
                        .inputs = {{"labels", labels, GPU_LINEAR}},
                        .uniforms = {{"size", {scene->width, scene->height}}, {"middle", {middle}}},
                        .target = self->tracker.belief,
                        .second_target = self->tracker.matches});
    subject_tracker_take_key(&self->tracker, scene);
    draw(self);
}

void subject_start(subject *self, clip_walk *walk, const clip_frame *frame, int level)
{
    const clip *clip = walk->clip;
    int width = divide_up(clip->video.width, 1 << level);
    int height = divide_up(clip->video.height, 1 << level);
    const clip_texture rows[] = {
        {&self->key_matte, "key's subject", GPU_R8, false, NULL, width, height},
        {&self->matte, "subject", GPU_R8, true, NULL, width, height},
        {&self->sureness, "subject's sureness", GPU_R8, true, NULL, width, height},
        {&self->facts, "subject's facts", GPU_R32UI, true, NULL, FACT_TEXELS, 1},
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        clip_state_add(&walk->state, rows[i]);
    self->level = level;
    gpu_begin_group(clip->gpu, "subject");
    subject_scene_start(&self->scene, walk, scene_scale(clip, level));
    subject_tracker_start(&self->tracker, &self->scene, walk);
    subject_scene_look(&self->scene, frame, NULL);
    subject_clues clues = subject_gather_clues(&self->scene, walk, frame);
    gpu_texture *labels = subject_segment(&self->scene, &clues);
    subject_release_clues(clip->gpu, &clues);
    take_labels(self, labels, 0);
    filter_copy(clip->gpu, self->matte, self->key_matte);
    gpu_release(clip->gpu, &labels);
    gpu_end_group(clip->gpu);
}

void subject_step(subject *self, const clip_frame *frame, const clip_motion *motion)
{
    gpu *gpu = self->scene.gpu;
    gpu_read(gpu, self->facts, &self->tracker.facts);
    if (!self->tracker.facts.is_active && !gpu_is_rehearsing(gpu))
        return;
    gpu_begin_group(gpu, "subject");
    subject_scene_look(&self->scene, frame, motion);
    subject_tracker_step(&self->tracker, &self->scene);
    draw(self);
    gpu_end_group(gpu);
}

void subject_restart(subject *self, const clip_frame *frame, const gpu_texture *matte)
{
    subject_scene_look(&self->scene, frame, NULL);
    take_labels(self, matte, 0.5);
}
