/* CMYK pictures. */
#ifndef IO_IMAGE_INKS_H
#define IO_IMAGE_INKS_H

#include "io/image/format.h"

/* From four inks, with or without alpha, to RGB in place. If the tags have a CMYK profile, that
 * gives sRGB, which they then say; without one the inks are taken to be ideal. */
bool io_inks_to_rgb(fsy_image *image, bool is_inverted, io_tags *tags, GError **error);

#endif
