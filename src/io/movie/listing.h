/* Runs of ffprobe, and the JSON that they print. */
#ifndef IO_MOVIE_LISTING_H
#define IO_MOVIE_LISTING_H

#include "io/movie/contents.h"
#include "io/movie/ffmpeg.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* `options` hold no text of the user's. Several may run at once. */
ffmpeg *listing_start(const char *path, const char *options, GError **error);

/* Hands each entry of the list of packets or frames to `take`, and keeps none: a film has half a
 * million. Returns the other sections. Without such a list `take` may be NULL. */
json_t *listing_read(ffmpeg *process, void (*take)(json_t *entry, void *user), void *user,
                     GError **error);

#endif
