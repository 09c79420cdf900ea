/* Runs one stretch with any method: reads, finds the motion, walks, spools and saves checkpoints.
 * Arguments are taken as already checked. */
#ifndef CLIP_DRIVER_H
#define CLIP_DRIVER_H

#include "clip/method.h"

typedef struct clip_run clip_run;

/* Borrows `clip` and the stretch's checkpoint. NULL after a failure. */
clip_run *clip_run_open(const clip *clip, const clip_method *method, const fsy_stretch *stretch);

/* Works until a result is ready, which is a frame behind the device. NULL at the end, and after a
 * failure. */
const fsy_frame *clip_run_next(clip_run *run);

/* As fsy_render_take(). */
fsy_image clip_run_take(clip_run *run, const fsy_image *picture);
void clip_run_close(clip_run *run);

/* Finds the flow among the wanted frames, for the motion cache alone. */
void clip_fill_motion(const clip *clip, const clip_method *method);

#endif
