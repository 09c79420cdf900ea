/* The tags and chapters that a movie takes from its footage. They reach ffmpeg in a file of its
 * "ffmetadata" format, so that no text of the user's is ever an argument. */
#ifndef IO_MOVIE_DESCRIPTION_H
#define IO_MOVIE_DESCRIPTION_H

#include "io/movie/tracks.h"

typedef struct description {
    GString *text;
    int stream_count;
    bool has_free_keys;  /* which MP4 and QuickTime hold only in another layout */
    GPtrArray *withheld; /* the keys that are not known to be safe */
} description;

/* For the picture and those of the tracks that are kept. */
description description_make(const movie_source *source, const track *tracks, int count);
void description_clear(description *description);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(description, description_clear)

/* Makes the output that follows take all its tags and chapters from DESCRIPTION_INPUT. */
void description_add_output(ffmpeg *process, const description *description);

void description_add_notes(const movie_source *source, const GArray *tracks,
                           const container *container, GPtrArray *notes);

#endif
