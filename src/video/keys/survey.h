/* Finds, at a small size, for how long each part of each frame stays in view. */
#ifndef VIDEO_KEYS_SURVEY_H
#define VIDEO_KEYS_SURVEY_H

#include "clip/method.h"

/* A texel of the method's results, which are a coarse grid over the frame. */
typedef struct survey_cell {
    float before, after; /* how many frames on each side show its point too */
    float speed;         /* in lengths of the frame, a frame */
    float energy;        /* the frame's mean squared gradient */
} survey_cell;

/* The driver runs the method on `small`, and the method reads from `full`. */
typedef struct survey_clip {
    clip small, full;
} survey_clip;

survey_clip survey_clip_of(const clip *full);

extern const clip_method survey_method;

#endif
