/* Makes the movie while the render runs. Frames finish out of order, so each waits as a file and
 * a thread feeds them to the encoder in turn. The files also let -resume make the same movie. */
#ifndef CLI_CLIP_OUTPUT_MOVIE_WRITER_H
#define CLI_CLIP_OUTPUT_MOVIE_WRITER_H

#include "cli/clip/input/inputs.h"
#include "cli/clip/output/destination.h"

typedef struct movie_writer movie_writer;

/* The destination's folder must exist. `shape` is that of the frames' files. */
movie_writer *movie_writer_new(const destination *destination, const clip_inputs *clip,
                               const fsy_image *shape, ratio rate, GError **error);
void movie_writer_free(movie_writer *movie_writer);

/* Says, from any thread, that the frame's file is whole. */
void movie_writer_add(void *movie_writer, int frame);

/* False once the encoder has failed. */
bool movie_writer_check(movie_writer *movie_writer, GError **error);

/* After every frame was added: ends the movie, then removes the frames' files. */
bool movie_writer_finish(movie_writer *movie_writer, GError **error);

#endif
