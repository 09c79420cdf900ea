/* Runs one stretch of a shot. Arguments are taken as already checked. */
#ifndef CLIP_DRIVER_H
#define CLIP_DRIVER_H

#include "clip/inputs.h"

int video_count_steps(const fsy_stretch *stretch);
void video_run_stretch(const video_clip *clip, const fsy_stretch *stretch);

#endif
