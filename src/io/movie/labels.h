/* A movie's colour labels and timecode, in ffmpeg's words. */
#ifndef IO_MOVIE_LABELS_H
#define IO_MOVIE_LABELS_H

#include "io/image/tags.h"
#include "io/movie/contents.h"

/* Whether its decoder may have put "unspecified" in the place of the container's labels. */
bool labels_may_be_hidden(const movie_contents *contents, const movie_stream *stream);

/* Of ffprobe's entries, `frame` is that for the stream's first, and `header` that for the stream
 * before any decoding, or NULL. */
void labels_read(const movie_contents *contents, const movie_stream *stream, const json_t *frame,
                 const json_t *header, io_tags *tags);

/* Of a matrix that labels_read() gave. */
const char *labels_matrix_name(int matrix);

/* CICP's code for it, where 0 is "unspecified" or a code that ffmpeg does not know. */
int labels_primaries_code(int primaries);
int labels_transfer_code(int transfer);

/* The HDR levels as options of x264, x265 or SVT-AV1, each after a colon; for g_free(). */
typedef enum level_syntax { LEVELS_X264, LEVELS_X265, LEVELS_SVT } level_syntax;
char *labels_level_options(const io_hdr_levels *levels, level_syntax syntax);

#endif
