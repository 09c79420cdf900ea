#include "track/tracker.h"

#include "filter/filter.h"
#include "filter/push_pull.h"
#include "track/background.h"
#include "track/register.h"

enum {
    /* A larger frame is tracked at half size, and one 16 times larger at a quarter. */
    MOST_FULL_SIZE_PIXELS = 160000,
    LEAST_SIDE = 64, /* nodes */
    GAIN_ZONES = 20, /* along the longer side */
    GAIN_FETCHES = 108,
    STILLNESS_FETCHES = 3000,
};

#define LAYER_MEMORY 0.4
/* The advected offsets must follow faint texture. The background's are what a flat wall shows. */
#define ADVECTED_CAUTION 0.2
#define BACKGROUND_CAUTION 3.0

static int level_at(const clip *clip, fsy_preset preset)
{
    int width = clip->video.width, height = clip->video.height;
    int level =
        (width * height > MOST_FULL_SIZE_PIXELS) + (width * height > 16 * MOST_FULL_SIZE_PIXELS);
    if (level > 0)
        level += (preset == FSY_PRESET_FAST) - (preset == FSY_PRESET_BEST);
    while (level > 0 && min_int(width, height) >> level < LEAST_SIDE)
        level--;
    return level;
}

int tracker_level(const clip *clip)
{
    return level_at(clip, clip->params.preset);
}

int tracker_extra_levels(const clip *clip)
{
    return level_at(clip, FSY_PRESET_DEFAULT) - tracker_level(clip);
}

gpu_texture *tracker_acquire(const tracker *self, const char *label, gpu_format format)
{
    return gpu_acquire(self->gpu, label, self->width, self->height, format);
}

void tracker_shrink(const tracker *self, const gpu_texture *picture, gpu_texture *target)
{
    gpu_texture *larger = NULL;
    for (int level = 1; level <= self->level; level++) {
        const gpu_texture *fine = larger ? larger : picture;
        gpu_texture *half = level == self->level
                                ? target
                                : gpu_acquire(self->gpu, "halved", divide_up(fine->width, 2),
                                              divide_up(fine->height, 2), target->format);
        filter_halve(self->gpu, fine, FILTER_BOX, half);
        gpu_release(self->gpu, &larger);
        larger = half;
    }
    if (self->level == 0)
        filter_copy(self->gpu, picture, target);
}

static void fill(gpu *gpu, gpu_texture *target, gpu_uniform value)
{
    gpu_run(gpu, &(gpu_pass){.shader = "filter/fill", .uniforms = {value}, .target = target});
}

static bool is_locked(const tracker *self)
{
    return self->sees_scene && self->clip->params.camera == FSY_CAMERA_LOCKED;
}

static void start(tracker *self, clip_walk *walk, const clip_frame *frame, int level,
                  bool sees_scene)
{
    const gpu_texture *grey = frame->pyramid.levels[level].gradients;
    int width = grey->width, height = grey->height, longer = max_int(width, height);
    *self = (tracker){walk->clip->gpu, frame->number, level, width, height};
    self->clip = walk->clip;
    self->sees_scene = sees_scene;
    const clip_texture rows[] = {
        {&self->key_colour, "key frame", frame->colour->format, .width = width, height},
        {&self->key_gradients, "key frame gradients", GPU_RGBA16F, .width = width, height},
        {&self->offsets, "tracked offsets", GPU_RGBA32F, true, .width = width, height},
        {&self->gain, "gain", GPU_RGBA32F, true, .width = divide_up(GAIN_ZONES * width, longer),
         divide_up(GAIN_ZONES * height, longer)},
        {&self->model, "background fit", GPU_RGBA32F, true, .width = 2, 1},
        {&self->key_layers, "key layers", GPU_R8, true, .width = width, height},
        {&self->layers, "layers", GPU_R8, true, .width = width, height},
        {&self->background, "background offsets", GPU_RGBA32F, .width = width, height},
        {&self->colour, "frame at nodes", frame->colour->format, .width = width, height},
        {&self->motion, "motion at nodes", GPU_RGBA32F, .width = width, height},
        {&self->camera, "camera fit", GPU_RGBA32F, .width = 2, 1},
        {&self->stillness, "camera stillness", GPU_R8, sees_scene, .width = 1, 1},
        {&self->no_subject, "no subject", GPU_R8, .width = 1, 1},
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        clip_state_add(&walk->state, rows[i]);
    if (sees_scene && frame->holdout)
        clip_state_add(&walk->state, (clip_texture){&self->unregistered, "unregistered background",
                                                    GPU_RGBA32F, .width = width, height});
    tracker_shrink(self, frame->colour, self->key_colour);
    filter_copy(self->gpu, self->key_colour, self->colour);
    filter_copy(self->gpu, grey, self->key_gradients);
    fill(self->gpu, self->offsets, (gpu_uniform){"value", {0, 0, 1, 0}});
    fill(self->gpu, self->gain, (gpu_uniform){"value", {1, 1, 1, 1}});
    gpu_texture *const zeros[] = {self->model, self->key_layers, self->layers, self->motion,
                                  self->no_subject};
    for (int i = 0; i < COUNT_OF(zeros); i++)
        gpu_clear(self->gpu, zeros[i]);
    fill(self->gpu, self->stillness, (gpu_uniform){"value", {is_locked(self)}});
    self->subject = self->no_subject;
}

void tracker_start(tracker *self, clip_walk *walk, const clip_frame *frame)
{
    start(self, walk, frame, tracker_level(walk->clip), true);
}

void tracker_start_window(tracker *self, clip_walk *walk, const clip_frame *window)
{
    start(self, walk, window, 0, false);
}

static void estimate_gain(tracker *self)
{
    gpu *gpu = self->gpu;
    int across = self->gain->width, down = self->gain->height;
    gpu_pair means = gpu_acquire_pair(gpu, "gain sums", across, down, GPU_RGBA32F);
    gpu_texture *gain = gpu_acquire(gpu, "gain", across, down, GPU_RGBA32F);
    gpu_run(gpu, &(gpu_pass){.shader = "track/gain_sums",
                             .inputs = {{"offsets", self->offsets},
                                        {"colour", self->colour},
                                        {"key_colour", self->key_colour, GPU_LINEAR}},
                             .uniforms = {{"zones", {across, down}}},
                             .target = means.front,
                             .second_target = means.back,
                             .fetches = GAIN_FETCHES});
    gpu_run(gpu, &(gpu_pass){.shader = "track/gain",
                             .inputs = {{"frame_sums", means.front},
                                        {"key_sums", means.back},
                                        {"last_gain", self->gain}},
                             .target = gain});
    gpu_release_pair(gpu, &means);
    gpu_release(gpu, &self->gain);
    self->gain = gain;
}

static void choose_offsets(tracker *self, const track_frames *frames)
{
    gpu *gpu = self->gpu;
    gpu_pair sums = gpu_acquire_pair(gpu, "mismatch", self->width, self->height, GPU_RGBA32F);
    gpu_run(gpu, &(gpu_pass){.shader = "track/compare",
                             .inputs = {{"advected", self->offsets},
                                        {"background", self->background},
                                        {"colour", frames->colour},
                                        {"gradients", frames->gradients},
                                        {"key_colour", frames->key_colour, GPU_LINEAR},
                                        {"gain", frames->gain, GPU_LINEAR},
                                        {"stillness", self->stillness}},
                             .target = sums.front});
    for (int down = 0; down < 2; down++, gpu_swap(&sums))
        gpu_run(gpu, &(gpu_pass){.shader = "track/box_mean",
                                 .inputs = {{"values", sums.front}},
                                 .uniforms = {{"direction", {!down, down}}},
                                 .target = sums.back});
    gpu_texture *chosen = tracker_acquire(self, "tracked offsets", GPU_RGBA32F);
    gpu_run(gpu, &(gpu_pass){.shader = "track/trust",
                             .inputs = {{"advected", self->offsets},
                                        {"background", self->background},
                                        {"motion", self->motion},
                                        {"model", self->model},
                                        {"windows", sums.front},
                                        {"subject", self->subject},
                                        {"stillness", self->stillness}},
                             .uniforms = {{"is_flow_given", {self->clip->video.has_flow}}},
                             .target = chosen});
    gpu_release_pair(gpu, &sums);
    gpu_release(gpu, &self->offsets);
    self->offsets = chosen;
}

/* Imported motion is right in flat areas too, and needs neither of the next two. */
static bool estimates_scene(const tracker *self)
{
    return self->sees_scene && !self->clip->video.has_flow;
}

static void detect_stillness(const tracker *self, const gpu_texture *cells,
                             const gpu_texture *gradients)
{
    if (estimates_scene(self) && !is_locked(self))
        gpu_run(self->gpu, &(gpu_pass){.shader = "track/stillness",
                                       .inputs = {{"cells", cells},
                                                  {"gradients", gradients},
                                                  {"subject", self->subject}},
                                       .target = self->stillness,
                                       .fetches = STILLNESS_FETCHES});
}

static void steady_motion(tracker *self, const clip_frame *frame, const clip_frame *previous)
{
    gpu_texture *steadied = tracker_acquire(self, "motion at nodes", GPU_RGBA32F);
    gpu_run(self->gpu,
            &(gpu_pass){
                .shader = "track/steady_motion",
                .inputs = {{"motion", self->motion},
                           {"camera", self->camera},
                           {"stillness", self->stillness},
                           {"subject", self->subject},
                           {"grey", frame->pyramid.levels[self->level].grey, GPU_LINEAR},
                           {"last_grey", previous->pyramid.levels[self->level].grey, GPU_LINEAR}},
                .target = steadied});
    gpu_release(self->gpu, &self->motion);
    self->motion = steadied;
}

static void measure_motion(tracker *self, const clip_frame *frame, const clip_frame *previous,
                           const clip_motion *motion)
{
    gpu *gpu = self->gpu;
    const gpu_texture *gradients = frame->pyramid.levels[self->level].gradients;
    gpu_run(gpu, &(gpu_pass){.shader = "track/motion",
                             .inputs = {{"flow", motion->flow, GPU_LINEAR},
                                        {"occlusion", motion->occlusion, GPU_LINEAR},
                                        {"gradients", gradients},
                                        {"last_grey", previous->pyramid.levels[self->level].grey,
                                         GPU_LINEAR}},
                             .uniforms = {{"node_size", {1 << (self->level - motion->level)}}},
                             .target = self->motion});
    track_fit_camera(gpu, self->motion, self->subject, self->camera);
    if (estimates_scene(self))
        steady_motion(self, frame, previous);
}

static void find_layers(const tracker *self, double memory, gpu_texture **layers)
{
    gpu_texture *found = tracker_acquire(self, "layers", GPU_R8);
    gpu_run(self->gpu,
            &(gpu_pass){
                .shader = "track/layers",
                .inputs = {{"motion", self->motion}, {"camera", self->camera}, {"last", *layers}},
                .uniforms = {{"memory", {memory}}},
                .target = found});
    gpu_release(self->gpu, layers);
    *layers = found;
}

static void find_key_layers(tracker *self, const clip_frame *key, const clip_frame *next,
                            const clip_motion *motion)
{
    gpu_texture *occlusion = flow_occlusion(self->gpu, motion->onward, motion->flow, motion->level);
    measure_motion(self, key, next, &(clip_motion){motion->onward, NULL, occlusion, motion->level});
    find_layers(self, 0, &self->key_layers);
    filter_copy(self->gpu, self->key_layers, self->layers);
    gpu_release(self->gpu, &occlusion);
}

static void show(const tracker *self)
{
    gpu *gpu = self->gpu;
    gpu_texture *gain = tracker_acquire(self, "gain", GPU_RGBA8),
                *trust = tracker_acquire(self, "trust", GPU_R8);
    gpu_run(gpu,
            &(gpu_pass){.shader = "track/views",
                        .inputs = {{"gain", self->gain, GPU_LINEAR}, {"offsets", self->offsets}},
                        .target = gain,
                        .second_target = trust});
    gpu_show_final(gpu, (gpu_view){"trust", trust, GPU_VIEW_COLOUR, 1});
    gpu_show_final(gpu, (gpu_view){"gain", gain, GPU_VIEW_COLOUR, 3});
    gpu_show_final(gpu, (gpu_view){"layers", self->layers, GPU_VIEW_COLOUR, 1});
    if (estimates_scene(self)) {
        gpu_show_final(gpu, (gpu_view){"steady motion", self->motion, GPU_VIEW_FLOW});
        gpu_show_final(gpu, (gpu_view){"stillness", self->stillness, GPU_VIEW_COLOUR, 1});
    }
    gpu_release(gpu, &gain);
    gpu_release(gpu, &trust);
}

static void track(tracker *self, const clip_frame *frame, const clip_frame *previous,
                  const clip_motion *motion)
{
    gpu *gpu = self->gpu;
    const gpu_texture *gradients = frame->pyramid.levels[self->level].gradients;
    if (previous->number == self->key)
        find_key_layers(self, previous, frame, motion);
    measure_motion(self, frame, previous, motion);
    find_layers(self, LAYER_MEMORY, &self->layers);
    track_advect(gpu, &self->offsets, self->motion, 1);
    estimate_gain(self);

    track_frames frames = {self->colour, gradients, self->key_colour, self->key_gradients,
                           self->gain};
    track_register(gpu, &frames, ADVECTED_CAUTION, &self->offsets);
    gpu_texture *cells = track_measure_confidence(gpu, &frames, self->offsets);
    detect_stillness(self, cells, gradients);
    track_fit_background(gpu, cells, self->subject, self->camera, &self->model, self->background);
    gpu_release(gpu, &cells);
    if (self->unregistered)
        filter_copy(gpu, self->background, self->unregistered);
    track_register(gpu, &frames, BACKGROUND_CAUTION, &self->background);
    choose_offsets(self, &frames);
}

void tracker_step(tracker *self, const clip_frame *frame, const clip_frame *previous,
                  const clip_motion *motion)
{
    gpu *gpu = self->gpu;
    gpu_begin_group(gpu, "track");
    tracker_shrink(self, frame->colour, self->colour);
    track(self, frame, previous, motion);
    gpu_end_group(gpu);
    if (gpu_is_observed(gpu))
        show(self);
}
