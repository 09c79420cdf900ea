#include "video/paint/layer.h"

#include "video/paint/silhouette.h"

#include <stdlib.h>

enum {
    OPAQUE = 128,
    HAZE = 80 /* levels from that */,
    LINES_ACROSS = 200 /* the widest line, along the longer side */
};

#define MOST_SUBJECT_SHARE 0.7 /* of the frame; more is a set with holes in it */
#define MOST_HAZY_SHARE 0.5    /* of the subject; more is a wash or smoke, with no outline */
#define LEAST_SOLID_SHARE 0.5  /* of the subject, that an erosion by a line's width leaves */

static bool is_solid_subject(const uint8_t *alpha, int width, int height)
{
    int reach = max_int(max_int(width, height) / LINES_ACROSS, 1), covered = 0, solid = 0, hazy = 0;
    for (int i = 0; i < width * height; i++) {
        int x = i % width, y = i / width, inside = 0;
        for (int corner = 0; alpha[i] >= OPAQUE && corner < 4; corner++)
            inside += alpha[clamp_int(y + (corner / 2 ? reach : -reach), 0, height - 1) * width +
                            clamp_int(x + (corner % 2 ? reach : -reach), 0, width - 1)] >= OPAQUE;
        covered += alpha[i] >= OPAQUE;
        solid += inside == 4;
        hazy += abs(alpha[i] - OPAQUE) < HAZE;
    }
    return hazy < MOST_HAZY_SHARE * covered && solid > LEAST_SOLID_SHARE * covered &&
           covered < MOST_SUBJECT_SHARE * width * height;
}

gpu_texture *paint_key_matte(const tracker *tracker, const clip_key *key)
{
    gpu *gpu = tracker->gpu;
    if (key->picture.channels % 2)
        return NULL;
    gpu_texture *alpha = clip_alpha_of(tracker->clip, key->picture, "key's alpha");
    gpu_texture *matte = tracker_acquire(tracker, "key's matte", GPU_R8);
    tracker_shrink(tracker, alpha, matte);
    gpu_release(gpu, &alpha);
    uint8_t *nodes = gpu_read_new(gpu, matte);
    if (!nodes || !is_solid_subject(nodes, tracker->width, tracker->height))
        gpu_release(gpu, &matte);
    free(nodes);
    return matte;
}

static gpu_texture *distance_from(const tracker *tracker, const gpu_texture *cover)
{
    paint_silhouette traced = paint_trace_silhouette(tracker, cover);
    gpu_release(tracker->gpu, &traced.guide);
    return traced.distance;
}

void paint_front_start(paint_front *self, clip_walk *walk, const tracker *tracker,
                       const clip_frame *frame)
{
    if (!frame->holdout)
        return;
    clip_state_add(&walk->state, (clip_texture){&self->cover, "front", GPU_R8,
                                                .width = tracker->width, tracker->height});
    clip_state_add(&walk->state, (clip_texture){&self->key_distance, "key's front", GPU_R32F,
                                                .width = tracker->width, tracker->height});
    paint_front_step(self, tracker, frame);
    gpu_release(tracker->gpu, &self->key_distance);
    self->key_distance = distance_from(tracker, self->cover);
}

void paint_front_step(const paint_front *self, const tracker *tracker, const clip_frame *frame)
{
    if (self->cover && frame->holdout)
        tracker_shrink(tracker, frame->holdout, self->cover);
}

gpu_texture *paint_hold_out(const paint_front *self, const tracker *tracker,
                            const gpu_texture *offsets, const gpu_texture *silhouette,
                            const gpu_texture *key_silhouette)
{
    if (!self->cover)
        return NULL;
    gpu_texture *distance = distance_from(tracker, self->cover);
    gpu_texture *held = tracker_acquire(tracker, "offsets with holdout", GPU_RGBA32F);
    gpu_run(tracker->gpu, &(gpu_pass){.shader = "paint/hold_out",
                                      .inputs = {{"offsets", offsets},
                                                 {"background", tracker->unregistered},
                                                 {"stillness", tracker->stillness},
                                                 {"front", distance},
                                                 {"key_front", self->key_distance, GPU_LINEAR},
                                                 {"silhouette", silhouette},
                                                 {"key_silhouette", key_silhouette, GPU_LINEAR}},
                                      .target = held});
    gpu_show_final(tracker->gpu, (gpu_view){"front", self->cover, GPU_VIEW_COLOUR, 1});
    gpu_release(tracker->gpu, &distance);
    return held;
}
