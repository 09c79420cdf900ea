/* Where the results go. A movie's frames wait in a folder beside it until it is whole. */
#ifndef CLI_CLIP_OUTPUT_DESTINATION_H
#define CLI_CLIP_OUTPUT_DESTINATION_H

#include "cli/common/flags.h"
#include "io/frames/footage.h"
#include "io/image/format.h"

typedef struct destination {
    char *movie; /* NULL unless the results become a movie */
    char *folder;
    char *pattern; /* NULL for the frames' own names */
    const io_format *format;
} destination;

/* Decides by the look of `output` whether it is a movie, a pattern or a folder. */
bool destination_init(destination *destination, const char *output, GError **error);

/* A folder gets PNG files, unless a source of the results is of EXR, TIFF or DPX files. */
void destination_suit(destination *destination, const footage *source);

/* For a pattern, whose extension changes. */
void destination_set_format(destination *destination, const io_format *format);

void destination_clear(destination *destination);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(destination, destination_clear)

/* For g_free(). `frames` may be NULL if they have no names. */
char *destination_path(const destination *destination, const footage *frames, int frame);

/* Of a movie that is whole. */
void destination_remove_frames(const destination *destination, range frames);

#endif
