/* Middlebury .flo files, as float images whose two channels are x and y offsets in pixels. */
#ifndef IO_IMAGE_FORMATS_FLO_H
#define IO_IMAGE_FORMATS_FLO_H

#include "io/base/error.h"

/* The format marks an unknown vector with a size above this. NaN is read as twice as much. */
#define IO_FLO_UNKNOWN 1e9f

/* A .flo file, or the vectors of an EXR file to the frame `step` away, which is 1 or -1. */
bool io_read_motion(const char *path, int step, fsy_image *flow, GError **error);

#endif
