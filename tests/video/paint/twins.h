/* Plain C twins of the passes that blend two keys. */
#ifndef VIDEO_PAINT_TWINS_H
#define VIDEO_PAINT_TWINS_H

#include "support/float_image.h"

pass_twin twin_choose, twin_sample, twin_contrast, twin_seams, twin_restrict, twin_prolong,
    twin_residual, twin_smooth, twin_join;

#endif
