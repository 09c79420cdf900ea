/* What every command tells the user about tags. */
#ifndef CLI_COMMON_TAG_NOTES_H
#define CLI_COMMON_TAG_NOTES_H

#include "io/image/format.h"

/* The line about the tags that `output` will lack, for g_free(); NULL if it keeps all. */
char *say_tag_loss(const char *output, const io_format *format, const fsy_image *shape,
                   const io_tags *tags);

/* The line about a picture whose samples mean other colours than those that it is used with, for
 * g_free(); NULL if they agree. */
char *say_colours_differ(const char *name, const io_colour *colour, const char *other_name,
                         const io_colour *other);

/* The line about one that is converted, for g_free(). */
char *say_colours_converted(const char *name, const io_colour *colour, const io_colour *wanted);

#define METADATA_LEFT_OUT                                                                          \
    "metadata that may be private, such as a location, is left out; -metadata all keeps it"

#endif
