/* Lets the driver compile all of a method's shaders side by side: see gpu_begin_rehearsal(). */
#ifndef CLIP_REHEARSAL_H
#define CLIP_REHEARSAL_H

#include "clip/method.h"

/* Before a walk starts at `frame`. It changes neither of them, and calls no callback. */
void clip_rehearse(const clip_method *method, const clip_walk *walk, const clip_frame *frame);

#endif
