/* A job, and what its masks mean for its region and its pyramid. */
#ifndef STILL_MASKS_H
#define STILL_MASKS_H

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

/* Fills in the stencils, region, levels and safe match of a job that is otherwise checked. */
fsy_status survey_masks(checked_job *checked);

/* The levels that it takes until no whole patch fits in the marked part of a stencil. */
fsy_status levels_to_close(const fsy_image *stencil, int patch_size, int *levels);

#endif
