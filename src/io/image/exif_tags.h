/* EXIF data on its way from a file to a result. */
#ifndef IO_IMAGE_EXIF_TAGS_H
#define IO_IMAGE_EXIF_TAGS_H

#include "io/image/tags.h"

#define EXIF_PREFIX "Exif\0" /* in a JPEG, with a second NUL */

/* NULL if nothing is left. */
GBytes *exif_without_prefix(const uint8_t *data, size_t size);

/* Keeps it in the tags, with its resolution and colour if they have none, and turns the picture
 * upright. */
bool exif_take(fsy_image *image, io_tags *tags, const uint8_t *data, size_t size, GError **error);

/* Makes it say that the picture is upright and of that size, and drops the thumbnail, which shows
 * the picture as it was. Where all that holds already, it keeps its bytes. */
void exif_fit(GBytes **exif, const fsy_image *shape);

/* Keeps only the tags that are known to be safe, and returns whether it had others that tell
 * anything. It becomes NULL if none are left. */
bool exif_keep_safe(GBytes **exif);

/* A text of its main directory, for g_free(); or NULL. */
char *exif_find_text(GBytes *exif, int tag);

/* Adds such a text, unless it has one. `*exif` may be NULL. */
void exif_add_text(GBytes **exif, int tag, const char *text);

#endif
