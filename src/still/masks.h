/* What a job's masks mean for its region and its pyramid. */
#ifndef STILL_MASKS_H
#define STILL_MASKS_H

#include "still/check.h"

/* Fills in the stencils, region, levels and safe match of a job that is otherwise checked. */
fsy_status survey_masks(checked_job *checked);

/* The levels that it takes until no whole patch fits in the marked part of a stencil. */
fsy_status levels_to_close(const fsy_image *stencil, int patch_size, int *levels);

#endif
