/* XMP packets on their way to a result. */
#ifndef IO_IMAGE_XMP_H
#define IO_IMAGE_XMP_H

#include <glib.h>
#include <stdbool.h>

/* Drops what would be false of a result or shows the picture as it was: orientation, sizes,
 * thumbnails, embedded originals, and labels of gain maps and depth maps. The packet becomes NULL
 * if nothing is left. False if it was dropped for being no XML. */
bool xmp_fit(GBytes **xmp);

/* The same, keeping only the properties that are known to be safe. Returns whether that took more
 * away. */
bool xmp_keep_safe(GBytes **xmp);

#endif
