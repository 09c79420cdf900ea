/* Steadies frames that were restyled one by one. Each walk keeps a running mean of them along the
 * footage's motion; a frame is then corrected by its difference from the two means. */
#ifndef VIDEO_DEFLICKER_DEFLICKER_H
#define VIDEO_DEFLICKER_DEFLICKER_H

#include "clip/method.h"

/* The side of a cell in pixels, and the same for the shaders. */
#define DEFLICKER_CELL 8
#define DEFLICKER_DEFINES GPU_DEFINE(CELL, DEFLICKER_CELL)

extern const clip_method deflicker_method;

#endif
