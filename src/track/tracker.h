/* Finds which point of the key each part of a frame shows, and how far to trust that.
 * It works on nodes, the pixels of one level of the pyramid. A node's offset leads from it to its
 * source coordinate in the key. */
#ifndef TRACK_TRACKER_H
#define TRACK_TRACKER_H

#include "clip/method.h"

typedef struct tracker {
    gpu *gpu;
    int key;           /* its number */
    int level;         /* of the pyramid: a node is 2^level pixels wide */
    int width, height; /* in nodes */
    gpu_texture *key_colour, *key_gradients;
    gpu_texture *key_layers; /* known after the first step */

    /* Of the latest frame. */
    gpu_texture *offsets;    /* xy; z is the trust from 0 to 1, and w the mismatch */
    gpu_texture *gain;       /* the change of illumination, on a few large zones */
    gpu_texture *model;      /* the affine fit of the background's offsets */
    gpu_texture *colour;     /* the frame at the nodes */
    gpu_texture *motion;     /* the flow to the previous frame (xy), and its validity (z, w) */
    gpu_texture *layers;     /* how clearly a node moves apart from the camera */
    gpu_texture *camera;     /* the affine fit of the motion */
    gpu_texture *background; /* the background's offsets in full, also where it is hidden */
    gpu_texture
        *unregistered;      /* only under a front: the same, before it was fitted to the footage */
    gpu_texture *stillness; /* one texel: 1 if the camera has not moved since the key */

    /* A matte of what is no background, which the caller may set before each step. */
    const gpu_texture *subject;
    gpu_texture *no_subject;

    const clip *clip;
    bool sees_scene; /* and not a window, whose motion says nothing of the camera */
} tracker;

/* The level of a clip's nodes. A frame's pyramid must have gradients there. */
int tracker_level(const clip *clip);

/* By how many levels its preset makes that finer than the default does: -1, 0 or 1. */
int tracker_extra_levels(const clip *clip);

/* `frame` is the key's own. The walk's state owns the textures. */
void tracker_start(tracker *self, clip_walk *walk, const clip_frame *frame);
/* The same for a window cut from each frame, of any size, with a node for each pixel. */
void tracker_start_window(tracker *self, clip_walk *walk, const clip_frame *window);
void tracker_step(tracker *self, const clip_frame *frame, const clip_frame *previous,
                  const clip_motion *motion);

/* A texture of the nodes' size. */
gpu_texture *tracker_acquire(const tracker *self, const char *label, gpu_format format);

/* Averages a picture of the frames' size down to the nodes. */
void tracker_shrink(const tracker *self, const gpu_texture *picture, gpu_texture *target);

#endif
