/* OpenEXR files as motion. As pictures they are io_exr. */
#ifndef IO_IMAGE_FORMATS_EXR_EXR_H
#define IO_IMAGE_FORMATS_EXR_EXR_H

#include "io/image/format.h"

/* Only written: two channels of offsets, as R and G. */
extern const io_format io_exr_motion;

/* Pixels right and down to the frame `step` away, which is 1 or -1. They may be NaN. */
bool exr_decode_motion(const io_source *file, int step, fsy_image *flow, GError **error);

#endif
