/* The truncation check: whether a movie's file stops in the middle, as after a broken download.
 * ffmpeg and ffprobe report only a cut inside a packet, and for many containers not even that, so
 * this compares the file's length with the lengths that its container states. */
#ifndef IO_MOVIE_TRUNCATION_H
#define IO_MOVIE_TRUNCATION_H

#include "io/movie/contents.h"

/* Also false for a container whose structure cannot show it. */
bool movie_is_truncated(const char *path, const movie_contents *contents);

#endif
