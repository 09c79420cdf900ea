/* What a movie holds. Asks ffmpeg itself rather than ffprobe, which may be absent or of another
 * release: the answer is what decoding will give, after rotation. */
#ifndef IO_MOVIE_PROBE_H
#define IO_MOVIE_PROBE_H

#include "io/movie/ffmpeg.h"
#include "io/movie/movie.h"

bool movie_probe(const char *path, movie_format *format, GError **error);

/* A command that decodes the picture, to which filters and an output are still to be added. */
ffmpeg *probe_reader(const char *path, const char *decoder);

/* Adds an output that takes nothing. In some kinds of file ffmpeg counts time from the start of
 * the streams in use, so commands that must agree on times use the same streams. */
void probe_add_clock(ffmpeg *process, int input, const movie_storage *storage);

#endif
