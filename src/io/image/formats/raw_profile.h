/* Blocks of metadata as PNG text, the way of ImageMagick, GIMP and Exiv2: a line with a name, one
 * with a length, then hex digits. */
#ifndef IO_IMAGE_FORMATS_RAW_PROFILE_H
#define IO_IMAGE_FORMATS_RAW_PROFILE_H

#include "io/image/format.h"

#define RAW_PROFILE_KEY "Raw profile type " /* the name follows */

/* Takes a block that the tags lack, and passes over one of an unknown kind. EXIF data turns the
 * picture upright. */
bool raw_profile_read(const char *name, const char *text, fsy_image *image, io_tags *tags,
                      GError **error);

/* For g_free(). */
char *raw_profile_text(const char *name, GBytes *block);

#endif
