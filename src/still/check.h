/* Reads and checks what a caller passes to fsy_synthesize(). */
#ifndef STILL_CHECK_H
#define STILL_CHECK_H

#include "base/image.h"
#include "synth/atlas.h"

/* The caller's structs at this release's size, and what follows from them. */
typedef struct checked_job {
    fsy_job job;
    fsy_params params;
    int width, height; /* of the target */
    atlas atlas;
    rect region;        /* of the target, that the engine works on; may be empty */
    fsy_image excluded; /* the source mask as a stencil, if any */
    fsy_image wanted;   /* the region's part of the target mask, likewise */
    int levels;
    int safe_x, safe_y; /* as in synth_settings */
} checked_job;

/* Free `checked` after a failure too. */
fsy_status check_job(const fsy_job *job, const fsy_params *params, checked_job *checked);
void checked_job_free(checked_job *checked);

fsy_status check_params(const fsy_params *given, fsy_params *params);

#endif
