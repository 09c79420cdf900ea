/* Middlebury .flo files, as float images whose two channels are x and y offsets in pixels. */
#ifndef IO_IMAGE_FORMATS_FLO_H
#define IO_IMAGE_FORMATS_FLO_H

#include "io/base/error.h"

/* The format marks an unknown vector with a size above this. NaN is read as twice as much. */
#define IO_FLO_UNKNOWN 1e9f

bool io_read_flo(const char *path, fsy_image *flow, GError **error);

#endif
