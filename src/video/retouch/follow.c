#include "video/retouch/follow.h"

#include "filter/filter.h"
#include "track/background.h"
#include "video/retouch/fix.h"
#include "video/retouch/footage.h"

#include <math.h>

enum { FIT_FETCHES = 250, CUE_FETCHES = 50, MASK_FETCHES = 50 };

#define LEAST_MARGIN 16.0f /* nodes: a window zooms out to keep this much about a growing edit */

/* Where the window is and how the edit moves. It fills two texels, so that checkpoints hold it. */
typedef struct window_state {
    retouch_window window;
    float unused;
    float speed[2], moved[2]; /* of the edit: in pixels a frame, and since the key */
} window_state;

/* All that one step knows. */
typedef struct step {
    retouch_region *region;
    const clip_frame *frame;
    retouch_pose pose;
    window_state last, now;
    clip_motion motion;
} step;

static clip_frame crop(const retouch_region *self, const clip_frame *frame, retouch_window window)
{
    const gpu_texture *footage = frame->colour ? frame->colour : frame->edited.texture;
    clip_frame part = {.number = frame->number};
    part.colour = gpu_acquire(self->gpu, "window", self->width, self->height, GPU_RGBA32F);
    gpu_run(self->gpu, &(gpu_pass){.shader = "retouch/crop",
                                   .inputs = {{"footage", footage, GPU_LINEAR}},
                                   .uniforms = {retouch_window_uniform("window", window),
                                                {"channels", {frame->colour_channels}}},
                                   .target = part.colour});
    part.holdout = gpu_acquire(self->gpu, "window's holdout", self->width, self->height, GPU_R8);
    if (frame->holdout)
        gpu_run(self->gpu, &(gpu_pass){.shader = "retouch/crop",
                                       .inputs = {{"footage", frame->holdout, GPU_LINEAR}},
                                       .uniforms = {retouch_window_uniform("window", window),
                                                    {"channels", {1}}},
                                       .target = part.holdout});
    else
        gpu_clear(self->gpu, part.holdout);
    part.pyramid = flow_pyramid_create(self->gpu, part.colour, 0);
    return part;
}

void retouch_start_following(retouch_region *region, clip_walk *walk, const clip_frame *frame)
{
    clip_frame part = crop(region, frame, region->key_window);
    tracker_start_window(&region->tracker, walk, &part);
    clip_state_add(&walk->state, (clip_texture){&region->window_state, "window state", GPU_RGBA32F,
                                                true, .width = 2, 1});
    clip_state_add(&walk->state, (clip_texture){&region->appearance, "appearance", GPU_RGBA32F,
                                                true, .width = region->width, region->height});
    clip_state_add(&walk->state, (clip_texture){&region->grain, "grain", GPU_RG32F, .width = 1, 1});
    gpu_clear(region->gpu, region->grain);
    gpu_write(region->gpu, region->window_state, &(window_state){region->key_window});
    filter_copy(region->gpu, part.colour, region->appearance);
    region->seen = part;
}

/* Centres the window on where the edit is heading, inside the frame as far as it fits. */
static window_state plan_window(const step *self, const gpu_texture *footage)
{
    const retouch_region *region = self->region;
    const float nodes[2] = {(float)region->width, (float)region->height};
    const float frame[2] = {(float)footage->width, (float)footage->height};
    window_state next = {0};
    float corner[2], scale = region->key_window.scale;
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
    const float *jacobian = self->pose.jacobian;
    const gpu_uniform shared[] = {
        retouch_window_uniform("key_window", self->region->key_window),
        retouch_window_uniform("last_window", self->last.window),
        retouch_window_uniform("window", self->now.window),
        {"jacobian", {jacobian[0], jacobian[1], jacobian[2], jacobian[3]}},
        {"speed", {self->now.speed[0], self->now.speed[1]}},
    };
    for (int i = 0; i < COUNT_OF(shared); i++)
        pass.uniforms[i] = shared[i];
    gpu_run(self->region->gpu, &pass);
}

/* Returns the last mesh, for the caller to release. */
static gpu_texture *move_mesh(const step *self, const gpu_texture *holdout)
{
    retouch_region *region = self->region;
    gpu *gpu = region->gpu;
    const tracker *tracker = &region->tracker;
    gpu_texture *last = region->surface.mesh;
    gpu_texture *steps = track_acquire_cells(gpu, "mesh steps", tracker->offsets);
    gpu_texture *fit = gpu_acquire(gpu, "mesh fit", 2, 1, GPU_RGBA32F);
    gpu_pair targets =
        gpu_acquire_pair(gpu, "mesh targets", last->width, last->height, GPU_RGBA32F);
    region->surface.mesh = targets.back;
    run(self, (gpu_pass){.shader = "retouch/measure_steps",
                         .inputs = {{"mesh", last},
                                    {"support", region->support},
                                    {"visibility", region->surface.visibility, GPU_LINEAR},
                                    {"key_slopes", tracker->key_gradients, GPU_LINEAR},
                                    {"offsets", tracker->offsets},
                                    {"onward", self->motion.onward, GPU_LINEAR},
                                    {"motion", tracker->motion, GPU_LINEAR},
                                    {"camera", tracker->camera},
                                    {"holdout", holdout},
                                    {"last_holdout", region->seen.holdout}},
                         .target = steps});
    track_fit_camera(gpu, steps, tracker->subject, fit);
    run(self, (gpu_pass){.shader = "retouch/mesh_targets",
                         .inputs = {{"mesh", last}, {"steps", steps}, {"fit", fit}},
                         .target = targets.front});
    run(self, (gpu_pass){.shader = "retouch/fit_mesh",
                         .inputs = {{"targets", targets.front},
                                    {"gain", tracker->gain, GPU_LINEAR},
                                    {"any_nodes", tracker->offsets}},
                         .target = region->surface.mesh,
                         .second_target = region->surface.light,
                         .fetches = FIT_FETCHES});
    gpu_release(gpu, &steps);
    gpu_release(gpu, &fit);
    gpu_release(gpu, &targets.front);
    return last;
}

static void find_occlusion(const step *self, const gpu_texture *last_mesh)
{
    retouch_region *region = self->region;
    gpu *gpu = region->gpu;
    const tracker *tracker = &region->tracker;
    retouch_surface *surface = &region->surface;
    gpu_pair view =
        gpu_acquire_pair(gpu, "surface view", region->width, region->height, GPU_RGBA32F);
    gpu_pair cues =
        gpu_acquire_pair(gpu, "occlusion cues", region->width, region->height, GPU_RGBA32F);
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
    run(self, (gpu_pass){.shader = "retouch/occlusion_cues",
                         .inputs = {{"rectified", view.front},
                                    {"slips", view.back},
                                    {"key_colour", tracker->key_colour, GPU_LINEAR},
                                    {"appearance", region->appearance, GPU_LINEAR},
                                    {"light", surface->light, GPU_LINEAR},
                                    {"support", region->support, GPU_LINEAR},
                                    {"visibility", surface->visibility, GPU_LINEAR}},
                         .target = cues.front,
                         .second_target = cues.back,
                         .fetches = CUE_FETCHES});
    run(self, (gpu_pass){.shader = "retouch/occlusion_mask",
                         .inputs = {{"cues", cues.front},
                                    {"ratios", cues.back},
                                    {"rectified", view.front},
                                    {"appearance", region->appearance}},
                         .target = surface->visibility,
                         .second_target = appearance,
                         .fetches = MASK_FETCHES});
    gpu_show_final(gpu, (gpu_view){"surface", view.front, GPU_VIEW_COLOUR, 3});
    gpu_show_final(gpu, (gpu_view){"signs of cover", cues.front, GPU_VIEW_COLOUR, 3});
    gpu_show_final(gpu, (gpu_view){"hidden", surface->visibility, GPU_VIEW_COLOUR, 1});
    /* Paint has neither. */
    if (!retouch_is_fix(tracker->clip)) {
        retouch_measure_grain(region, view, self->frame->edited);
        retouch_measure_blur(region, view, last_mesh);
    }
    gpu_release_pair(gpu, &view);
    gpu_release_pair(gpu, &cues);
    gpu_release(gpu, &region->appearance);
    region->appearance = appearance;
}

void retouch_follow(retouch_region *region, fsy_preset preset, const clip_frame *frame,
                    const clip_frame *previous)
{
    gpu *gpu = region->gpu;
    step self = {region, frame, retouch_measure_pose(region, region->surface.mesh)};
    gpu_read(gpu, region->window_state, &self.last);
    if (gpu_status(gpu) != FSY_OK)
        return;
    gpu_begin_group(gpu, "region");
    self.now = plan_window(&self, frame->edited.texture);
    gpu_write(gpu, region->window_state, &self.now);
    if (region->seen.number != previous->number) { /* on resuming */
        clip_frame_release(gpu, &region->seen);
        region->seen = crop(region, previous, self.last.window);
    }
    clip_frame part = crop(region, frame, self.now.window);
    flow_settings settings = flow_plan_clip(preset, region->width, region->height);
    flow_pair flow = flow_estimate_both(gpu, &region->seen.pyramid, &part.pyramid, &settings);
    self.motion = (clip_motion){flow.backward, flow.forward,
                                flow_occlusion(gpu, flow.backward, flow.forward, 0)};
    gpu_show_final(gpu, (gpu_view){"window", part.colour, GPU_VIEW_COLOUR, 3});
    gpu_show_final(gpu, (gpu_view){"flow", flow.backward, GPU_VIEW_FLOW});
    tracker_step(&region->tracker, &part, &region->seen, &self.motion);

    gpu_texture *last_mesh = move_mesh(&self, part.holdout);
    find_occlusion(&self, last_mesh);
    gpu_release(gpu, &last_mesh);
    clip_motion_release(gpu, &self.motion);
    clip_frame_release(gpu, &region->seen);
    region->seen = part;
    gpu_end_group(gpu);
}
