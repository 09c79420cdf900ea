/* What a movie holds, and what decoding it will give, from ffprobe. */
#ifndef IO_MOVIE_PROBE_H
#define IO_MOVIE_PROBE_H

#include "io/movie/ffmpeg.h"
#include "io/movie/movie.h"

/* The storage's contents are for contents_unref(), after a failure too. */
bool movie_probe(const char *path, movie_format *format, GError **error);

/* Adds a null output that uses the picture and all the sound. In some containers ffmpeg counts time
 * from the earliest stream in use, so commands that must agree on times have to use the same
 * streams. */
void probe_add_clock(ffmpeg *process, int input, const movie_storage *storage);

#endif
