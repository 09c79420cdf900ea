/* A movie's frames in any order, on any thread. A movie decodes only forward, and seeking in it is
 * not exact, so the latest frames are kept in a scratch file. Going back past those starts over. */
#ifndef IO_MOVIE_CACHE_H
#define IO_MOVIE_CACHE_H

#include "io/movie/movie.h"
#include "io/movie/reading.h"

typedef struct movie_cache movie_cache;

typedef struct movie_cache_setup {
    const char *folder;               /* for the scratch file */
    int64_t bytes;                    /* to keep; frames that all fit are decoded only once */
    int first, last;                  /* the frames that will be read, counted from 0 */
    bool (*carry_on)(GError **error); /* asked at each frame that is decoded, on any thread */
    movie_reading reading;
} movie_cache_setup;

/* Decodes as far as `last`, to count the frames and to find damage, which may go to `notes`. */
movie_cache *movie_cache_open(const char *path, const movie_cache_setup *setup, GPtrArray *notes,
                              GError **error);
void movie_cache_free(movie_cache *cache);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(movie_cache, movie_cache_free)

const movie_format *movie_cache_format(const movie_cache *cache);

/* The frames that the movie has, up to `last`. */
int movie_cache_count(const movie_cache *cache);

/* From now on keeps at least this many frames, whatever their size. Not during a read. */
void movie_cache_reserve(movie_cache *cache, int frames);

bool movie_cache_read(movie_cache *cache, int index, fsy_image *image, GError **error);

#endif
