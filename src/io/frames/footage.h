/* Numbered frames from files or from a movie, which any threads may read in any order. */
#ifndef IO_FRAMES_FOOTAGE_H
#define IO_FRAMES_FOOTAGE_H

#include "io/frames/frame_store.h"
#include "io/frames/sequence.h"
#include "io/movie/movie.h"
#include "io/movie/reading.h"

typedef struct footage footage;

/* How to read footage that turns out to be a movie. */
typedef struct unpacking {
    const char *folder;               /* for a scratch file */
    int start_number;                 /* of the movie's first frame */
    int first, last;                  /* the frames that will be read */
    bool (*carry_on)(GError **error); /* asked at each frame that is decoded */
    movie_reading reading;
} unpacking;

/* A file that is not of `kind` by its extension is taken for a movie. `listings` maps strings
 * to sequences, owns both, and spares listing one path twice. */
footage *footage_open(const char *path, sequence_kind kind, GHashTable *listings,
                      const unpacking *unpacking, GError **error);

/* Shares `files`, which has one file or more. */
footage *footage_of_files(sequence *files, sequence_kind kind);
void footage_free(footage *footage);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(footage, footage_free)

/* One of these two is NULL. */
const sequence *footage_files(const footage *footage);
const movie_format *footage_movie(const footage *footage);

/* Lines for the user about what was passed over. */
const GPtrArray *footage_notes(const footage *footage);

/* A movie's last frame is known only as far as it will be read. */
int footage_first(const footage *footage);
int footage_last(const footage *footage);

bool footage_has(const footage *footage, int frame);

/* Finds the first run of missing frames from `first` to `last`. */
bool footage_find_gap(const footage *footage, int first, int last, int *gap_first, int *gap_last);

/* Makes it cheap to read back and forth among this many frames. Not during a read. */
void footage_reserve(footage *footage, int frames);

/* The tags are for io_tags_clear(), after a failure too. */
bool footage_read(const footage *footage, int frame, fsy_image *image, io_tags *tags,
                  GError **error);

/* The same, with a picture's file decoded only if `store` does not have it. */
bool footage_read_once(const footage *footage, int frame, frame_store *store, fsy_image *image,
                       io_tags *tags, bool *was_kept, GError **error);

/* The tags alone, which is cheap for a frame that was read through `store`. */
bool footage_tags(const footage *footage, int frame, frame_store *store, io_tags *tags,
                  GError **error);

/* The tags of frame `index` of a movie, counted from 0. */
io_tags footage_movie_tags(const movie_format *movie, int index);

/* For messages: a file's path, or a movie's with the number. For g_free(). */
char *footage_name(const footage *footage, int frame);

#endif
