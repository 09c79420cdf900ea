/* Changes to the index of a QuickTime or MP4 file, for which ffmpeg has no option. */
#ifndef IO_MOVIE_QUICKTIME_H
#define IO_MOVIE_QUICKTIME_H

#include "io/movie/view.h"

/* ffmpeg writes the boxes of Spherical Video V2 in MP4 alone, though players read them in
 * QuickTime too. Adds them to the first track of a file whose index is at its end. */
bool quicktime_add_view(const char *path, const movie_view *view, GError **error);

/* ffmpeg enables a track of each kind, even subtitles that were off. `number` counts from 0. */
bool quicktime_disable_track(const char *path, int number, GError **error);

#endif
