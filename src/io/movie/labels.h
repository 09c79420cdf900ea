/* A movie's colour labels and timecode, in ffmpeg's words. */
#ifndef IO_MOVIE_LABELS_H
#define IO_MOVIE_LABELS_H

#include "io/image/tags.h"
#include "io/movie/contents.h"

/* Whether the stream's decoder may have overwritten the container's colour labels with
 * "unspecified". */
bool labels_may_be_hidden(const movie_contents *contents, const movie_stream *stream);

/* `frame` is ffprobe's entry for the stream's first frame. `header` is its entry for the stream
 * before any decoding, or NULL. */
void labels_read(const movie_contents *contents, const movie_stream *stream, const json_t *frame,
                 const json_t *header, io_tags *tags);

/* ffmpeg's name for a matrix that labels_read() gave. */
const char *labels_matrix_name(int matrix);

/* The CICP code to give to ffmpeg. 0, and any code that ffmpeg does not know, become
 * "unspecified". */
int labels_primaries_code(int primaries);
int labels_transfer_code(int transfer);

/* The HDR levels as options of x264, x265 or SVT-AV1, each after a colon; for g_free(). */
typedef enum level_syntax { LEVELS_X264, LEVELS_X265, LEVELS_SVT } level_syntax;
char *labels_level_options(const io_hdr_levels *levels, level_syntax syntax);

#endif
