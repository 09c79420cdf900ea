#ifndef SYNTH_SEAM_H
#define SYNTH_SEAM_H

#include "synth/grid.h"

/* Shifts the colours of the marked pixels smoothly, so that they meet the kept ones without a step,
 * and keeps their texture as sharp. For the finest grid of a target with a mask. */
void seam_close(grid *grid);

#endif
