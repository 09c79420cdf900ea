/* Puts a job's example on the device, or finds it there from the job before. */
#ifndef STILL_SOURCE_H
#define STILL_SOURCE_H

#include "base/text.h"
#include "still/masks.h"
#include "synth/synth.h"

/* The last job's example, kept for a next job with the same `source_id`. */
typedef struct kept_source {
    uint64_t key; /* 0 if it is not to be kept */
    gpu_texture *style[SYNTH_STYLE_PLANES], *excluded;
    synth_source *packed;
} kept_source;

void kept_source_load(gpu *gpu, const checked_job *checked, kept_source *source);
void kept_source_release(gpu *gpu, kept_source *source);

synth_plane plane_of_image(const gpu_texture *texture, const fsy_image *image, int first_channel);

#endif
