/* Makes tags true of the file that is about to get them. */
#ifndef IO_IMAGE_FIT_TAGS_H
#define IO_IMAGE_FIT_TAGS_H

#include "io/image/format.h"

/* Drops from a file's tags what belongs to that file alone, takes a timecode out of its text,
 * and HDR or log out of a viewing profile.
 */
void io_tidy_tags(io_tags *tags);

/* For a picture of that shape, in a format of which only `tags` and `most_tag_bytes` count. Returns
 * the io_tag_kinds that are lost, with IO_TAG_ICC for colour however it was said. */
unsigned io_fit_tags(io_tags *tags, const io_format *format, const fsy_image *shape);

/* "colour profile, EXIF data and text", for g_free(); NULL for none. */
char *io_list_tags(unsigned kinds);

#endif
