/* Which frames of a stretch are walked, and which frames show each result. Without a hold that is
 * each frame, and itself. With one, a *group* of frames shows one picture: that of its first frame,
 * or else of its key. */
#ifndef CLIP_SCHEDULE_H
#define CLIP_SCHEDULE_H

#include "fragsynth.h"

/* The first frame of the group that has this one, whether or not the stretch reaches that far. */
int clip_group_start(const fsy_stretch *stretch, int frame);

/* The steps of the backward walk, if there is one, and of the walk that makes the results. */
int clip_storing_steps(const fsy_stretch *stretch);
int clip_outward_steps(const fsy_stretch *stretch);

/* The frame of a walk's step, which counts from 0. */
int clip_frame_of_step(const fsy_stretch *stretch, bool is_storing, int step);

typedef struct clip_span {
    int first, count, direction;
} clip_span;

/* The wanted frames that show the picture of a key or step, in the order that they are given. */
clip_span clip_frames_showing(const fsy_stretch *stretch, int frame);

#endif
