/* A minimal Matroska muxer for the raw frames that we pipe to ffmpeg. ffmpeg has no option that
 * gives a stream HDR levels, a projection or a stereo layout, but it copies them from its input. */
#ifndef IO_MOVIE_MATROSKA_MUXER_H
#define IO_MOVIE_MATROSKA_MUXER_H

#include "io/movie/picture.h"
#include "io/movie/view.h"

/* Whether the movie has any such metadata, and Matroska can hold its frames uncompressed. */
bool matroska_is_needed(const picture_plan *plan, const movie_view *view);

/* The bytes to write to the pipe just before that frame's. For frame 0 they include the file's
 * header. */
GByteArray *matroska_frame_prefix(const picture_plan *plan, const movie_view *view, int frame);

#endif
