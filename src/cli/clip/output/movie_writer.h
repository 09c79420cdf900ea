/* Makes the movie while the render runs: a thread feeds the frames to the encoder in order. One
 * that finishes in its turn comes from memory, and any other waits as a file. */
#ifndef CLI_CLIP_OUTPUT_MOVIE_WRITER_H
#define CLI_CLIP_OUTPUT_MOVIE_WRITER_H

#include "cli/clip/input/inputs.h"
#include "cli/clip/output/destination.h"

typedef struct movie_writer movie_writer;

/* Starts a test encode of frames like the footage, which runs while the inputs are checked. The
 * arguments must outlive the writer. */
movie_writer *movie_writer_new(const destination *destination, const clip_inputs *clip,
                               const clip_request *request, GError **error);
void movie_writer_free(movie_writer *movie_writer);

/* These follow in this order. `shape` is that of the frames' files. */
bool movie_writer_set_shape(movie_writer *self, const fsy_image *shape, GError **error);
bool movie_writer_claim_folder(movie_writer *self, GError **error); /* against other runs */
bool movie_writer_await_trial(movie_writer *self, GError **error);
bool movie_writer_start(movie_writer *self, GError **error);

/* Says that the frame is on its way. True if all before it are too, so that it needs no file. */
bool movie_writer_expect(movie_writer *movie_writer, int frame);

/* Whether the frame can be held in memory yet. Wait only once all before it were added. */
bool movie_writer_has_room(movie_writer *movie_writer, int frame);
bool movie_writer_wait_for_room(movie_writer *movie_writer, int frame, GError **error);

/* From any thread: packs the image of a frame that has room. NULL says that its file is whole. */
bool movie_writer_add(movie_writer *self, int frame, const fsy_image *image, const io_tags *tags,
                      GError **error);

/* False once the encoder has failed. */
bool movie_writer_check(movie_writer *movie_writer, GError **error);

/* After every frame was added: ends the movie. */
bool movie_writer_finish(movie_writer *movie_writer, GError **error);

#endif
