/* Lets the driver compile all of a method's shaders side by side: see gpu_begin_warm_up(). */
#ifndef CLIP_WARM_UP_H
#define CLIP_WARM_UP_H

#include "clip/method.h"

/* Before a walk starts at `frame`. It changes neither of them, and calls no callback. */
void clip_warm_up(const clip_method *method, const clip_walk *walk, const clip_frame *frame);

#endif
