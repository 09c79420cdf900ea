/* Raw frames in the least of Matroska. ffmpeg has no option that gives a stream HDR levels, but
 * hands on those that it reads, to any container and codec. */
#ifndef IO_MOVIE_WRAPPER_H
#define IO_MOVIE_WRAPPER_H

#include "io/movie/planes.h"

/* Whether there are levels, and the wrapper can hold such frames. */
bool wrapper_is_needed(const io_hdr_levels *levels, const plane_layout *layout,
                       const fsy_image *shape);

/* What goes before the frame with that number in the pipe. */
GByteArray *wrapper_prefix(const io_hdr_levels *levels, const plane_layout *layout,
                           const fsy_image *shape, int frame);

#endif
