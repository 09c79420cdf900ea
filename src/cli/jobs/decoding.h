/* An image file that is being decoded on a pool of threads. Jobs share it by counted reference. */
#ifndef CLI_JOBS_DECODING_H
#define CLI_JOBS_DECODING_H

#include "cli/dispatch/job.h"

typedef struct decoding decoding;

/* The decodings of the latest job and the one before it, so that a file that stays the same from
 * job to job is read once. Use it on one thread. */
typedef struct decoder decoder;

decoder *decoder_new(int threads);
void decoder_free(decoder *decoder);

/* Forgets the files that the latest job did not use. */
void decoder_next_job(decoder *decoder);

decoding *decoder_start(decoder *decoder, const char *path, job_channels channels,
                        io_float_choice floats);

/* Waits, and fills all of `input` but its path. Gives up if the program is cancelled. */
bool decoding_finish(decoding *decoding, job_input *input, GError **error);
void decoding_release(decoding *decoding);

/* Hands an image's pixels to a counted owner. */
GBytes *share_pixels(const fsy_image *image);

#endif
