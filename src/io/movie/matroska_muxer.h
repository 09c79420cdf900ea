/* Raw frames in the least of Matroska. ffmpeg has no option that gives a stream HDR levels, a
 * projection or a stereo layout, but hands on those that it reads. */
#ifndef IO_MOVIE_MATROSKA_MUXER_H
#define IO_MOVIE_MATROSKA_MUXER_H

#include "io/movie/picture.h"
#include "io/movie/view.h"

/* Whether there is anything of those to say, and the wrapper can hold such frames. */
bool matroska_is_needed(const picture_plan *plan, const movie_view *view);

/* What goes before the frame with that number in the pipe. */
GByteArray *matroska_frame_prefix(const picture_plan *plan, const movie_view *view, int frame);

#endif
