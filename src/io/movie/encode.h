/* Writes a movie from raw frames, with all else that its footage holds. */
#ifndef IO_MOVIE_ENCODE_H
#define IO_MOVIE_ENCODE_H

#include "io/movie/containers.h"
#include "io/movie/source.h"

typedef struct movie_encoder movie_encoder;

/* Starts a test encode of one blank frame, on a thread and in `test_folder`, so that a movie that
 * cannot be written is refused before any frame is rendered. Borrows what `source` points to. */
movie_encoder *movie_encoder_new(const char *path, const char *test_folder,
                                 const movie_format *format, const movie_source *source,
                                 movie_encoding encoding, GError **error);
void movie_encoder_free(movie_encoder *encoder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(movie_encoder, movie_encoder_free)

/* Whether the encoder can also be used for `format`, which may differ from its own only in shape
 * and tags. */
bool movie_encoder_suits(const movie_encoder *encoder, const movie_format *format);

/* Waits for the test encode. What the movie will lose is added to `notes`. */
bool movie_encoder_check(movie_encoder *encoder, GPtrArray *notes, GError **error);

/* After the check. The unfinished movie is kept in `draft_folder`, on the same file system. */
bool movie_encoder_start(movie_encoder *encoder, const char *draft_folder, GError **error);

/* Converts frame `index` of the movie to the bytes that movie_encoder_add() takes. `colour` says
 * what its samples mean. Call it once for each frame, roughly in order, from any thread. */
GBytes *movie_encoder_pack(const movie_encoder *encoder, int index, const fsy_image *frame,
                           const io_colour *colour, GError **error);
bool movie_encoder_add(movie_encoder *encoder, GBytes *packed, GError **error);

/* Ends the encode, and renames the unfinished file to the movie's path. */
bool movie_encoder_finish(movie_encoder *encoder, GError **error);

#endif
