#include "video/retouch/follow.h"

#include "filter/filter.h"
#include "track/background.h"

#include <math.h>

enum { BEND_FETCHES = 250, JUDGE_FETCHES = 50, HIDE_FETCHES = 50 };

#define LEAST_MARGIN 16.0f /* nodes: a window zooms out to keep this much about a growing edit */

/* Two texels. */
typedef struct course {
    retouch_window window;
    float unused;
    float speed[2], moved[2]; /* of the edit: in pixels a frame, and since the key */
} course;

/* All that one step knows. */
typedef struct step {
    retouch_patch *patch;
    retouch_pose pose;
    course last, now;
    clip_motion motion;
} step;

static clip_frame crop(const retouch_patch *self, const clip_frame *frame, retouch_window window)
{
    const gpu_texture *footage = frame->colour ? frame->colour : frame->edited.texture;
    clip_frame part = {.number = frame->number};
    part.colour = gpu_acquire(self->gpu, "window", self->width, self->height, GPU_RGBA32F);
    gpu_run(self->gpu, &(gpu_pass){.shader = "retouch/crop",
                                   .inputs = {{"footage", footage, GPU_LINEAR}},
                                   .uniforms = {retouch_window_uniform("window", window),
                                                {"channels", {frame->edited.channels}}},
                                   .target = part.colour});
    part.pyramid = flow_pyramid_create(self->gpu, part.colour, 0);
    return part;
}

void retouch_start_following(retouch_patch *patch, clip_walk *walk, const clip_frame *frame)
{
    clip_frame part = crop(patch, frame, patch->key_window);
    tracker_start_window(&patch->tracker, walk, &part);
    clip_state_add(&walk->state,
                   (clip_texture){&patch->course, "course", GPU_RGBA32F, true, .width = 2, 1});
    clip_state_add(&walk->state, (clip_texture){&patch->appearance, "appearance", GPU_RGBA32F, true,
                                                .width = patch->width, patch->height});
    gpu_write(patch->gpu, patch->course, &(course){patch->key_window});
    filter_copy(patch->gpu, part.colour, patch->appearance);
    patch->seen = part;
}

/* Centres the window on where the edit is heading, inside the frame as far as it fits. */
static course plan_course(const step *self, const gpu_texture *footage)
{
    const retouch_patch *patch = self->patch;
    const float nodes[2] = {(float)patch->width, (float)patch->height};
    const float frame[2] = {(float)footage->width, (float)footage->height};
    course next = {0};
    float corner[2], scale = patch->key_window.scale;
    for (int axis = 0; axis < 2; axis++) {
        float extent = self->pose.high[axis] - self->pose.low[axis];
        float room = fmaxf(nodes[axis] - 2 * LEAST_MARGIN, 0.5f * nodes[axis]);
        scale = fmaxf(scale, fminf(extent / room, frame[axis] / nodes[axis]));
    }
    for (int axis = 0; axis < 2; axis++) {
        next.moved[axis] = self->pose.moved[axis];
        next.speed[axis] = next.moved[axis] - self->last.moved[axis];
        float centre = 0.5f * (self->pose.low[axis] + self->pose.high[axis]) + next.speed[axis];
        float side = nodes[axis] * scale;
        corner[axis] = roundf(fmaxf(fminf(centre - 0.5f * side, frame[axis] - side), 0));
    }
    next.window = (retouch_window){corner[0], corner[1], scale};
    return next;
}

static void run(const step *self, gpu_pass pass)
{
    const float *turn = self->pose.turn;
    const gpu_uniform shared[] = {
        retouch_window_uniform("key_window", self->patch->key_window),
        retouch_window_uniform("last_window", self->last.window),
        retouch_window_uniform("window", self->now.window),
        {"turn", {turn[0], turn[1], turn[2], turn[3]}},
        {"speed", {self->now.speed[0], self->now.speed[1]}},
    };
    for (int i = 0; i < COUNT_OF(shared); i++)
        pass.uniforms[i] = shared[i];
    gpu_run(self->patch->gpu, &pass);
}

/* Returns the last mesh, for the caller to release. */
static gpu_texture *move_mesh(const step *self)
{
    retouch_patch *patch = self->patch;
    gpu *gpu = patch->gpu;
    const tracker *tracker = &patch->tracker;
    gpu_texture *last = patch->surface.mesh;
    gpu_texture *steps = track_acquire_cells(gpu, "mesh steps", tracker->offsets);
    gpu_texture *fit = gpu_acquire(gpu, "mesh fit", 2, 1, GPU_RGBA32F);
    gpu_pair aims = gpu_acquire_pair(gpu, "mesh aims", last->width, last->height, GPU_RGBA32F);
    patch->surface.mesh = aims.back;
    run(self, (gpu_pass){.shader = "retouch/locate",
                         .inputs = {{"mesh", last},
                                    {"support", patch->support},
                                    {"sight", patch->surface.sight, GPU_LINEAR},
                                    {"key_slopes", tracker->key_gradients, GPU_LINEAR},
                                    {"offsets", tracker->offsets},
                                    {"onward", self->motion.onward, GPU_LINEAR},
                                    {"motion", tracker->motion, GPU_LINEAR},
                                    {"camera", tracker->camera}},
                         .target = steps});
    track_fit_camera(gpu, steps, tracker->subject, fit);
    run(self, (gpu_pass){.shader = "retouch/aim",
                         .inputs = {{"mesh", last}, {"steps", steps}, {"fit", fit}},
                         .target = aims.front});
    run(self, (gpu_pass){.shader = "retouch/bend",
                         .inputs = {{"aims", aims.front},
                                    {"gain", tracker->gain, GPU_LINEAR},
                                    {"any_nodes", tracker->offsets}},
                         .target = patch->surface.mesh,
                         .second_target = patch->surface.light,
                         .fetches = BEND_FETCHES});
    gpu_release(gpu, &steps);
    gpu_release(gpu, &fit);
    gpu_release(gpu, &aims.front);
    return last;
}

static void find_cover(const step *self, const gpu_texture *last_mesh)
{
    retouch_patch *patch = self->patch;
    gpu *gpu = patch->gpu;
    const tracker *tracker = &patch->tracker;
    retouch_surface *surface = &patch->surface;
    gpu_pair view = gpu_acquire_pair(gpu, "surface view", patch->width, patch->height, GPU_RGBA32F);
    gpu_pair signs =
        gpu_acquire_pair(gpu, "signs of cover", patch->width, patch->height, GPU_RGBA32F);
    gpu_texture *appearance = tracker_acquire(tracker, "appearance", GPU_RGBA32F);
    run(self, (gpu_pass){.shader = "retouch/rectify",
                         .inputs = {{"mesh", surface->mesh, GPU_LINEAR},
                                    {"last_mesh", last_mesh, GPU_LINEAR},
                                    {"light", surface->light, GPU_LINEAR},
                                    {"colour", tracker->colour, GPU_LINEAR},
                                    {"motion", tracker->motion},
                                    {"offsets", tracker->offsets}},
                         .target = view.front,
                         .second_target = view.back});
    run(self, (gpu_pass){.shader = "retouch/judge",
                         .inputs = {{"seen", view.front},
                                    {"slips", view.back},
                                    {"key_colour", tracker->key_colour, GPU_LINEAR},
                                    {"appearance", patch->appearance, GPU_LINEAR},
                                    {"light", surface->light, GPU_LINEAR},
                                    {"support", patch->support, GPU_LINEAR},
                                    {"sight", surface->sight, GPU_LINEAR}},
                         .target = signs.front,
                         .second_target = signs.back,
                         .fetches = JUDGE_FETCHES});
    run(self, (gpu_pass){.shader = "retouch/hide",
                         .inputs = {{"signs", signs.front},
                                    {"ratios", signs.back},
                                    {"seen", view.front},
                                    {"appearance", patch->appearance}},
                         .target = surface->sight,
                         .second_target = appearance,
                         .fetches = HIDE_FETCHES});
    gpu_show_final(gpu, (gpu_view){"surface", view.front, GPU_VIEW_COLOUR, 3});
    gpu_show_final(gpu, (gpu_view){"signs of cover", signs.front, GPU_VIEW_COLOUR, 3});
    gpu_show_final(gpu, (gpu_view){"hidden", surface->sight, GPU_VIEW_COLOUR, 1});
    gpu_release_pair(gpu, &view);
    gpu_release_pair(gpu, &signs);
    gpu_release(gpu, &patch->appearance);
    patch->appearance = appearance;
}

void retouch_follow(retouch_patch *patch, fsy_preset preset, const clip_frame *frame,
                    const clip_frame *previous)
{
    gpu *gpu = patch->gpu;
    step self = {patch, retouch_measure_pose(patch, patch->surface.mesh)};
    gpu_read(gpu, patch->course, &self.last);
    if (gpu_status(gpu) != FSY_OK)
        return;
    gpu_begin_group(gpu, "patch");
    self.now = plan_course(&self, frame->edited.texture);
    gpu_write(gpu, patch->course, &self.now);
    if (patch->seen.number != previous->number) { /* on resuming */
        clip_frame_release(gpu, &patch->seen);
        patch->seen = crop(patch, previous, self.last.window);
    }
    clip_frame part = crop(patch, frame, self.now.window);
    flow_settings settings = flow_plan_clip(preset, patch->width, patch->height);
    flow_pair flow = flow_estimate_both(gpu, &patch->seen.pyramid, &part.pyramid, &settings);
    self.motion = (clip_motion){flow.backward, flow.forward,
                                flow_occlusion(gpu, flow.backward, flow.forward, 0)};
    gpu_show_final(gpu, (gpu_view){"window", part.colour, GPU_VIEW_COLOUR, 3});
    gpu_show_final(gpu, (gpu_view){"flow", flow.backward, GPU_VIEW_FLOW});
    tracker_step(&patch->tracker, &part, &patch->seen, &self.motion);

    gpu_texture *last_mesh = move_mesh(&self);
    find_cover(&self, last_mesh);
    gpu_release(gpu, &last_mesh);
    clip_motion_release(gpu, &self.motion);
    clip_frame_release(gpu, &patch->seen);
    patch->seen = part;
    gpu_end_group(gpu);
}
