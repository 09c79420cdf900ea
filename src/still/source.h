/* Puts a job's example on the device, or finds it there from the job before. */
#ifndef STILL_SOURCE_H
#define STILL_SOURCE_H

#include "api/session.h"
#include "still/check.h"

void kept_source_load(gpu *gpu, const checked_job *checked, kept_source *source);
void kept_source_release(gpu *gpu, kept_source *source);

synth_plane plane_of_image(const gpu_texture *texture, const fsy_image *image, int first_channel);

#endif
