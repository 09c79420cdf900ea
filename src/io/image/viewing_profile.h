/* TIFF has no label for HDR, and neither it nor PNG has one for log. Their samples stay as they are
 * under a profile that shows them as a conversion to SDR would, and that we know again by name. */
#ifndef IO_IMAGE_VIEWING_PROFILE_H
#define IO_IMAGE_VIEWING_PROFILE_H

#include "io/image/tags.h"

/* For a colour that is HDR or log; a grey profile if `primaries` is NULL. May fail. */
GBytes *viewing_profile_new(const io_colour *colour, const io_chromaticities *primaries);

/* If the colour has such a profile, puts what that stands for in its place. */
void viewing_profile_read(io_colour *colour);

#endif
