/* Whether a movie's file stops in the middle, as after a broken download. Of many kinds ffmpeg
 * reads what is there and says nothing, so this holds the file's length against its framing. */
#ifndef IO_MOVIE_ENDING_H
#define IO_MOVIE_ENDING_H

#include "io/base/error.h"

/* `frame_count` is of those that were decoded. False also for a kind of file that gives no sign. */
bool ending_is_cut_off(const char *path, const char *demuxer, int frame_count);

#endif
