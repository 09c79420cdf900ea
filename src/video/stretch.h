/* Runs one stretch of a shot. Arguments are taken as already checked. */
#ifndef VIDEO_STRETCH_H
#define VIDEO_STRETCH_H

#include "video/footage.h"

int video_count_steps(const fsy_stretch *stretch);
void video_run_stretch(const video_clip *clip, const fsy_stretch *stretch);

#endif
