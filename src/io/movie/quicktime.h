/* ffmpeg writes the boxes of Spherical Video V2 in MP4 alone, though players read them in
 * QuickTime too. */
#ifndef IO_MOVIE_QUICKTIME_H
#define IO_MOVIE_QUICKTIME_H

#include "io/movie/view.h"

/* Adds them to the first track of a file that ffmpeg wrote with its index at the end. */
bool quicktime_add_view(const char *path, const movie_view *view, GError **error);

#endif
