/* Whether a movie's file stops in the middle, as after a broken download. ffmpeg and ffprobe
 * report only a cut inside a packet, and of many kinds of file not even that, so this holds the
 * file's length against its framing. */
#ifndef IO_MOVIE_TRUNCATION_H
#define IO_MOVIE_TRUNCATION_H

#include "io/movie/contents.h"

/* False also for a kind of file that gives no sign. */
bool movie_is_truncated(const char *path, const movie_contents *contents);

#endif
