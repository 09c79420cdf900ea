/* Makes the movie while the render runs. Frames finish out of order, so each waits as a file and
 * a thread feeds them to the encoder in turn. The files also let -resume make the same movie. */
#ifndef CLI_CLIP_OUTPUT_MOVIE_WRITER_H
#define CLI_CLIP_OUTPUT_MOVIE_WRITER_H

#include "cli/clip/input/inputs.h"
#include "cli/clip/output/destination.h"

typedef struct reel reel;

/* The destination's folder must exist. `shape` is that of the frames' files. */
reel *reel_new(const destination *destination, const clip *clip, const fsy_image *shape, ratio rate,
               GError **error);
void reel_free(reel *reel);

/* Says, from any thread, that the frame's file is whole. */
void reel_add(void *reel, int frame);

/* False once the encoder has failed. */
bool reel_check(reel *reel, GError **error);

/* After every frame was added: ends the movie, then removes the frames' files. */
bool reel_finish(reel *reel, GError **error);

#endif
