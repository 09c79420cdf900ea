/* A movie's colour labels and timecode, in ffmpeg's words. */
#ifndef IO_MOVIE_LABELS_H
#define IO_MOVIE_LABELS_H

#include "io/image/tags.h"
#include "io/movie/contents.h"

/* `frame` is ffprobe's entry for the stream's first. */
void labels_read(const movie_contents *contents, const movie_stream *stream, const json_t *frame,
                 io_tags *tags);

/* CICP's code for it, where 0 is "unspecified" or a code that ffmpeg does not know. */
int labels_primaries_code(int primaries);
int labels_transfer_code(int transfer);

/* The HDR levels as options of x264, x265 or SVT-AV1, each after a colon; for g_free(). */
typedef enum level_syntax { LEVELS_X264, LEVELS_X265, LEVELS_SVT } level_syntax;
char *labels_level_options(const io_hdr_levels *levels, level_syntax syntax);

#endif
